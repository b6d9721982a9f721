#include "psearch/cluster/launch/forwarded_io.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "psearch/results/files/paths.hpp"

namespace psearch::cluster {

bool is_forwarded(const Launch& launch, const std::string& output) {
    std::error_code ignored;
    return launch.launcher != Launcher::none && results::is_same_output(output, "-") &&
           !std::filesystem::is_regular_file("/dev/stdout", ignored);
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

}  // namespace psearch::cluster
