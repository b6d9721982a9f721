// Reads a result from a line of text: a cost and perhaps its moves, or the words for another status.
#pragma once

#include <string_view>

#include "psearch/results/formats/saved_result.hpp"

namespace psearch::results {

/// Fills a cleared result. The line must start with no blank, and a newline must follow it in memory. False if it
/// starts with neither a number nor a status. Throws UsageError, with the cause alone.
bool parse_text_line(std::string_view line, SavedResult& result);

}  // namespace psearch::results
