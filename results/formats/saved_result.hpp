// A result as it is read back from a line of a results file, in either format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "psearch/domain/types.hpp"

namespace psearch::results {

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

}  // namespace psearch::results
