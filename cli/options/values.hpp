// Parsers for the values that options take. Each throws UsageError.
#pragma once

#include <charconv>
#include <concepts>
#include <span>
#include <string>
#include <string_view>

#include "psearch/results/generation/cost_filter.hpp"
#include "psearch/results/order/ranges.hpp"
#include "psearch/results/run/batch_output.hpp"

namespace psearch::cli {

/// The whole text must be a number within the range.
template <std::integral T>
T parse_integer(std::string_view text, T least, T most) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most) {
        throw UsageError("expected a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                         ", not '" + std::string(text) + "'");
    }
    return value;
}

/// The place of `text` among the names.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);
/// True for "json", and false for "text".
bool parse_is_json(std::string_view text);
/// Refuses what `-o "$UNSET"` and `-o $UNSET --moves` would give.
std::string parse_file_name(const std::string& text);

/// A cost, or "none".
Cost parse_cost_limit(std::string_view text);
/// From "10..20", "30..", "..20" or "15".
results::CostRange parse_cost_range(std::string_view text);
/// From "17,40-50", which counts from 1.
results::Ranges parse_indices(const std::string& text);
/// From "I/N".
results::ShardChoice parse_shard(const std::string& text);

/// Bytes, from "512M" or "1.5G".
std::size_t parse_size(std::string_view text);
/// A positive number with no unit.
double parse_seconds(std::string_view text);
/// Seconds, from "90s", "30m", "4h" or "[D-]HH:MM:SS".
double parse_duration(std::string_view text);

}  // namespace psearch::cli
