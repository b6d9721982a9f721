// One line of a results file, in either format.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "psearch/domain/types.hpp"

namespace psearch::cli {

struct SavedResult {
    std::uint64_t line = 0;
    std::uint64_t index = 0;  // from 1; in text, the result's place in the file
    Status status = Status::pending;
    Cost cost = 0;  // if it is not solved, the lower bound, or 0 where none is given
    bool has_moves = false;
    std::string moves;  // joined by spaces

    // JSON alone has these.
    std::string id;
    std::string algorithm;
    std::string heuristic;
    std::uint64_t expanded = 0;
    std::optional<double> seconds;

    /// Keeps the strings' memory for the next line.
    void clear() {
        for (std::string* text : {&moves, &id, &algorithm, &heuristic}) text->clear();
        cost = 0;
        has_moves = false;
        expanded = 0;
        seconds.reset();
    }
};

/// How the text format spells each status; for the first it has the cost.
inline constexpr std::array<std::string_view, status_names.size()> status_texts{
    "solved", "-1", "too difficult", "timeout", "out of memory", "pending", "out of range"};

// Each fills a cleared result from a line that starts with no blank and lies before a newline.
// A UsageError holds the cause alone.

/// False if the line starts with neither a number nor a status.
bool parse_text_line(std::string_view line, SavedResult& result);
void parse_json_line(std::string_view line, SavedResult& result);

}  // namespace psearch::cli
