// Phrases and messages that several commands share.
#pragma once

#include <string>
#include <string_view>

#include "psearch/cluster/launch/grant.hpp"
#include "psearch/cluster/launch/launch.hpp"
#include "psearch/results/statistics/status_counts.hpp"
#include "terminal/progress.hpp"

namespace psearch::cli {

/// As in "1 rank" and "8 ranks".
std::string show_count(std::uint64_t count, std::string_view noun);
/// As in "0.004 s" and "1:02:30".
std::string show_duration(double seconds);
/// As in "7 solved, 3 too difficult".
std::string show_statuses(const results::StatusCounts& counts);
/// For a grant with idle cores.
std::string binding_advice(const cluster::Grant& grant);

/// Names the first instances that are out of range or pending, with the lower bounds that text results leave out.
void tell_lower_bounds(const results::StatusCounts& counts, Progress& progress);
/// On the first task, if `output` goes through the launcher: says that errors in writing it cannot be seen.
void warn_of_forwarded_output(const cluster::Launch& launch, const std::string& output, Progress& progress);

}  // namespace psearch::cli
