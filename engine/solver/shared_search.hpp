// One instance, searched by all ranks together. See `Solver::solve_together`.
#pragma once

#include "psearch/solver/context.hpp"

namespace psearch {

/// Within `Communicator::run`. False if it was stopped.
bool run_shared_search(SolverContext& context, Communicator& communicator, const Chunk& chunk, Listener& listener);

}  // namespace psearch
