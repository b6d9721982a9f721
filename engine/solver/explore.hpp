// Counts the states at each distance from the goal, on all ranks. See `Solver::explore`.
#pragma once

#include "psearch/solver/context.hpp"

namespace psearch {

/// Throws UsageError if the domain cannot be explored, and otherwise gives the instance that is its goal.
std::string goal_to_explore(const Puzzle& puzzle);

/// Within `Communicator::run`.
ExploreOutcome explore_from(std::string_view goal, Cost max_depth, SolverContext& context, Communicator& communicator,
                            const Solver::LayerReport& report);

}  // namespace psearch
