#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>

namespace psearch::cli {

/// Discarded unless the text is JSON of at most a million values. Unchecked, brackets and commas would take up to a
/// hundred times their size in memory.
inline nlohmann::json parse_bounded_json(std::string_view text) {
    const auto starts_value = [](char byte) { return byte == ',' || byte == '[' || byte == '{'; };
    if (std::count_if(text.begin(), text.end(), starts_value) > 1'000'000) return nlohmann::json::value_t::discarded;
    return nlohmann::json::parse(text, nullptr, false, true);
}

}  // namespace psearch::cli
