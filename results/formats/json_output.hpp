// Writing JSON with nlohmann-json, for the library's own sources.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace psearch::results {

/// On one line. Bytes that are no UTF-8 are replaced.
std::string json_line(const nlohmann::ordered_json& value);
/// The same for a string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace psearch::results
