// The operator-counting bound, and the choice of moves that goes with it. `--heuristic plans` turns it on.
//
// *Move counts* say how often each piece moves in each direction, but not in which order. They are *feasible* if they
// give every pair a route apart and leave it apart at the end. The counts of any solution are feasible and add up to
// its cost, so the least sum of feasible counts is a lower bound. docs/unlock.md works through an example.
#pragma once

#include "psearch/domain/space.hpp"
#include "unlock/operator_counting/state_view.hpp"

namespace psearch::unlock {

struct MoveSelection {
    MoveSet moves = 0;  // any solution within the allowance can be reordered to start with one of these
    Finding finding;
};

/// Searches the feasible counts within the allowance. If there are none, it selects no move. See `Deliberate`.
MoveSelection search_move_counts(const StateView& state, const Inquiry& inquiry);

}  // namespace psearch::unlock
