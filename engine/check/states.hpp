// What must hold at every state: of its moves, its goal test and its heuristic.
#pragma once

#include "psearch/check/property_log.hpp"
#include "psearch/check/region.hpp"

namespace psearch {

void check_states(const Region& region, PropertyLog& log);

}  // namespace psearch
