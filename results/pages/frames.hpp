// A solution as a picture of each state on its path: `psearch show`.
#pragma once

#include <string>
#include <vector>

#include "psearch/erasure/puzzle.hpp"
#include "psearch/results/formats/result_reader.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch::results {

struct SolutionFrames {
    std::string title;
    Status status = Status::pending;
    std::string outcome;  // in words, such as "cost 12, optimal"
    std::vector<std::string> moves;
    std::vector<Picture> frames;  // the start, and one after each move
};

/// The instance to draw.
struct ShownInstance {
    std::string input_name;    // for the title and for messages
    std::uint64_t number = 1;  // in the batch, from 1
};

// Both throw UsageError if there is no such instance, or the domain cannot draw.

/// Searches for the solution. The domain's default cost limit does not apply, as it could leave nothing to draw.
SolutionFrames solve_and_draw(const Puzzle& puzzle, const Batch& batch, const ShownInstance& shown,
                              Settings settings = {});
/// Takes the solution from a results file. Throws UsageError if that has no moves for it, and std::runtime_error if
/// they are wrong.
SolutionFrames draw_saved(const Puzzle& puzzle, const Batch& batch, const ShownInstance& shown, ResultReader& reader);

}  // namespace psearch::results
