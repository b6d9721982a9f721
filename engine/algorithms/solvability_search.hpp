// The interface of a search that only decides whether there is any solution. The prover uses it.
#pragma once

#include <cstdint>

#include "psearch/parallel/budget.hpp"

namespace psearch {

enum class Solvability : std::uint8_t {
    undecided,
    solvable,
    unsolvable,
    out_of_range,  // it has reached the greatest cost that it can represent, and so cannot tell
};

class SolvabilitySearch {
  public:
    virtual ~SolvabilitySearch() = default;

    /// Searches until it knows, or the budget ends. The next call goes on from there.
    virtual Solvability advance(Budget& budget) = 0;
};

}  // namespace psearch
