// Random instances, for `generate` and `check`.
#pragma once

#include "psearch/domain/random.hpp"
#include "unlock/pieces/instance.hpp"

namespace psearch::unlock {

/// The square must have at least this many cells for each piece.
inline constexpr int cells_per_piece = 4;

/// Connected pieces in a square with this side. If there are several, they are not yet apart.
Instance random_instance(Random& random, int pieces, int side);

}  // namespace psearch::unlock
