#include "launcher.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <set>

#include "psearch/cluster/file.hpp"

namespace psearch::cli {

void separate_tasks_with_own_shards(cluster::Job& job, const std::string& shard) {
    if (job.launch().launcher != cluster::Launch::Launcher::srun || job.size() == 1) return;
    const std::vector<std::string> shards = job.meet(shard);
    const std::set<std::string> distinct(shards.begin(), shards.end());
    const bool are_all_different = std::ssize(distinct) == job.size() && !distinct.contains("");
    if (job.meet(are_all_different ? "separate" : "").front() == "separate") job.separate();
}

void warn_of_forwarded_output(const cluster::Launch& launch, const std::string& output, Progress& progress) {
    if (launch.launcher == cluster::Launch::Launcher::none || launch.rank != 0) return;
    std::error_code ignored;
    if (!cluster::is_same_output(output, "-") || std::filesystem::is_regular_file("/dev/stdout", ignored)) return;
    progress.say("the launcher carries stdout, and may hide a full disk; with -o FILE, a failed write is an error");
    if (launch.is_independent && !launch.is_same_on_all_ranks && !launch.seems_to_print_copies && launch.tasks > 1U) {
        progress.say(
            fmt::format("each of the {} tasks runs its command alone, and prints its own output", *launch.tasks));
    }
}

std::jthread discard_stdin() {
    return std::jthread([](const std::stop_token& stop) {
        constexpr int wait_milliseconds = 5;  // some launchers never close it
        std::array<char, 1 << 16> dropped;
        for (pollfd input{STDIN_FILENO, POLLIN, 0}; !stop.stop_requested();) {
            if (::poll(&input, 1, wait_milliseconds) <= 0) continue;
            if (::read(STDIN_FILENO, dropped.data(), dropped.size()) <= 0) return;
        }
    });
}

}  // namespace psearch::cli
