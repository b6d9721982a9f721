// The strong bound, and the choice of moves that goes with it.
//
// A plan says how often each piece moves in each direction, but not in which order. It is valid if it gives every pair
// a route apart and leaves it apart. The counts of any solution are a valid plan, and they cost as much.
#pragma once

#include "position.hpp"
#include "psearch/domain/space.hpp"

namespace psearch::unlock {

struct Advice {
    MoveSet moves = 0;  // any solution within the allowance can be reordered to start with one of these
    Finding finding;
};

/// Goes through the valid plans within the allowance. See `Deliberate`.
Advice plan(const Position& position, const Inquiry& inquiry);

}  // namespace psearch::unlock
