// Parsing JSON with simdjson, for the library's own sources.
#pragma once

#include <simdjson.h>

#include <optional>
#include <string_view>

namespace psearch::results {

/// Nothing unless the text is one JSON object of at most a million values. The object lies in the parser's memory, and
/// is valid until its next use.
std::optional<simdjson::dom::object> parse_json_object(simdjson::dom::parser& parser, std::string_view text);

}  // namespace psearch::results
