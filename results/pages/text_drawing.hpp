// Draws a solution for a terminal.
#pragma once

#include <string>

#include "psearch/results/pages/frames.hpp"

namespace psearch::results {

/// The frames side by side, in rows of at most `columns` characters where one frame fits. Throws UsageError for a
/// picture that is too large.
std::string draw_as_text(const SolutionFrames& solution, int columns, bool coloured);

}  // namespace psearch::results
