// The JSON of --stats.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "psearch/cluster/messages.hpp"

namespace psearch::cli {

/// Totals that a command has of its own, by name.
using Counts = std::vector<std::pair<std::string_view, std::uint64_t>>;

std::string stats_json(const Counts& counts, double seconds, const std::vector<cluster::RankStats>& ranks);

/// With its quotes. Bytes that are no UTF-8 are replaced.
std::string json_string(std::string_view text);

}  // namespace psearch::cli
