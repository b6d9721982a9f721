// Which moves must come first: the reasoning about order behind the planner's stubborn sets.
//
// A move is *released* once it could have changed from legal to blocked, or the reverse. If no move of a set is
// released by the moves outside the set, then the first of them that a solution makes is legal now and stays legal
// until it is made. So it may as well be made at once.
#pragma once

#include <array>
#include <vector>

#include "position.hpp"

namespace psearch::unlock {

/// How often a solution makes each move.
using Plan = std::array<int, std::size_t{most_pieces} * directions>;

/// Moves of one pair against each other.
struct Release {
    Quad route;
    Pair pair;
};

/// A move is released by a release from each of its gates. A legal move has one gate, with every route to a
/// collision. A blocked move has one for each piece in its way.
using Gate = std::vector<Release>;

class Gates {
  public:
    explicit Gates(const Position& position) : position_(position) {}

    /// A minimal set of the plan's moves that the rest of it does not release, with few of `unwanted`; or none.
    MoveSet stuck(const Plan& plan, MoveSet unwanted);

    /// A gate of `move` that the plan's moves outside `without` do not open, or null.
    const Gate* shut_gate(int move, const Plan& plan, MoveSet without);

  private:
    const std::vector<Gate>& gates_of(int move);
    MoveSet unreleased(const Plan& plan, MoveSet moves);

    const Position& position_;
    MoveSet known_ = 0;
    std::array<std::vector<Gate>, std::tuple_size_v<Plan>> gates_;
};

}  // namespace psearch::unlock
