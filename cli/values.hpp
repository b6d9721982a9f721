// The values that options take, and the way messages show them. Each parser throws UsageError.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "psearch/base/memory.hpp"
#include "psearch/cluster/ranges.hpp"
#include "psearch/domain/types.hpp"

namespace psearch::cli {

/// The place of `text` among the names.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);
/// A cost, or "none".
Cost parse_cost_limit(std::string_view text);
/// Bytes, from "512M" or "1.5G".
std::size_t parse_size(std::string_view text);
/// A positive number with no unit.
double parse_seconds(std::string_view text);
/// Seconds, from "90s", "30m", "4h" or "[D-]HH:MM:SS".
double parse_duration(std::string_view text);

/// As in "1 rank" and "8 ranks".
std::string show_count(std::uint64_t count, std::string_view noun);
/// From "17,40-50", which counts from 1.
cluster::Ranges parse_indices(const std::string& text);
/// Refuses those of --only that the input does not have.
void check_indices(const cluster::Ranges& only, std::uint64_t instances);

std::string show_duration(double seconds);

}  // namespace psearch::cli
