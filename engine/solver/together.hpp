// What all ranks do as one: a search, or a census of the states. See `Solver` for the rules.
#pragma once

#include "psearch/solver/lane.hpp"

namespace psearch {

bool solve_together(Floor& floor, Team& team, const Chunk& chunk, Listener& listener);
bool explore(Floor& floor, Team& team, Cost max_depth, const std::function<void(Cost, std::uint64_t)>& report);

}  // namespace psearch
