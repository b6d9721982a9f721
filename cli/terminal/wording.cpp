#include "terminal/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "psearch/cluster/launch/forwarded_io.hpp"
#include "psearch/results/formats/output_format.hpp"

namespace psearch::cli {

std::string show_count(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string show_duration(double seconds) {
    if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 1 ? 3 : 1);
    const auto whole = std::llround(std::min(seconds, 1e12));
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string show_statuses(const results::StatusCounts& counts) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < status_names.size(); ++i) {
        const auto status = static_cast<Status>(i);
        const std::string_view words = status == Status::unsolvable ? name_of(status) : results::text_of(status);
        if (counts[status] > 0) parts.push_back(fmt::format("{} {}", counts[status], words));
    }
    return parts.empty() ? "nothing to solve" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string binding_advice(const cluster::Grant& grant) {
    return fmt::format("mpirun's binding leaves {} idle on {}; 'mpirun --bind-to none' uses all",
                       show_count(grant.idle_cores, "core"), host_name());
}

void tell_lower_bounds(const results::StatusCounts& counts, Progress& progress) {
    for (const Result& result : counts.first_out_of_range()) {
        progress.warn(
            fmt::format("instance {} costs {} or more, which is out of range: a solution may have 32,000 moves, or "
                        "with move costs may cost 500,000,000",
                        result.index + 1, result.cost));
    }
    if (const std::uint64_t unnamed = counts[Status::out_of_range] - counts.first_out_of_range().size(); unnamed > 0) {
        progress.warn(fmt::format("{} more are out of range", unnamed));
    }
    for (const Result& result : counts.first_pending()) {
        progress.say(fmt::format("instance {} is pending, and costs {} or more", result.index + 1, result.cost));
    }
}

void warn_of_forwarded_output(const cluster::Launch& launch, const std::string& output, Progress& progress) {
    if (launch.rank != 0 || !cluster::is_forwarded(launch, output)) return;
    progress.say("the launcher carries stdout, and may hide a full disk; with -o FILE, a failed write is an error");
    if (launch.is_independent && !launch.is_same_on_all_ranks && !launch.seems_to_print_copies && launch.tasks > 1U) {
        progress.say(
            fmt::format("each of the {} tasks runs its command alone, and prints its own output", *launch.tasks));
    }
}

}  // namespace psearch::cli
