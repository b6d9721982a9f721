// Move pruning for a sliding game: two walks of the blank from one cell may do the same to every tile.
#pragma once

#include "psearch/heuristics/move_pruning.hpp"
#include "sliding/layout.hpp"

namespace sliding {

/// A state's context is the cell of its blank.
psearch::MovePruning<Move> make_move_pruning(const Layout& layout);

}  // namespace sliding
