// The relaxations by which the engine proves an instance unsolvable; see `Relaxable`.
//
// Taking pieces away only makes an instance easier, so if a subset of the pieces is locked (can never come apart), so
// is the whole. A subset from which one piece slides straight out is solvable if the rest is. A smallest locked subset
// is therefore one in which every piece has another in its way on all four sides, and only those are listed.
#pragma once

#include <cstdint>
#include <optional>

#include "unlock/pieces/instance.hpp"

namespace psearch::unlock {

/// The next proper subset of the pieces that may be locked, as an instance of its own. Smaller subsets come first.
std::optional<Instance> next_relaxation(const Instance& instance, std::uint64_t& cursor);

}  // namespace psearch::unlock
