// Stubborn sets: a partial-order reduction that lets A* expand only some of a node's moves.
//
// Some moves *affect* a move if they could disable it (when it is legal now) or enable it (when it is blocked). Given
// the move counts of a solution, a set of its moves is *stubborn* if the moves outside the set affect none of those in
// it. The first move that the solution makes from the set is then legal now, and stays legal until it is made. So the
// solution can be reordered to start with it, and the set's legal moves are all that need to be expanded.
#pragma once

#include <array>
#include <vector>

#include "unlock/operator_counting/state_view.hpp"

namespace psearch::unlock {

/// How often a solution makes each move.
using MoveCounts = std::array<int, std::size_t{most_pieces} * directions>;

/// A route, and the pair that is to make it.
struct PairRoute {
    ByDirection route;
    Pair pair;
};

/// A necessary condition for affecting a move: at least one of these routes is made. A legal move has one condition,
/// with every route to an offset at which it is blocked. A blocked move has one for each piece in its way.
using RouteCondition = std::vector<PairRoute>;

/// For one state.
class StubbornSets {
  public:
    explicit StubbornSets(const StateView& state) : state_(state) {}

    /// A minimal stubborn set for these counts, with few of the `unwanted` moves. Empty if there is none.
    MoveSet find(const MoveCounts& counts, MoveSet unwanted);

    /// The proof that the counted moves outside `excluded` do not affect `move`: a condition that they fail. Or null.
    const RouteCondition* failed_condition(int move, const MoveCounts& counts, MoveSet excluded);

  private:
    const std::vector<RouteCondition>& conditions_of(int move);
    MoveSet largest_stubborn_subset(const MoveCounts& counts, MoveSet moves);

    const StateView& state_;
    MoveSet listed_ = 0;  // the moves whose conditions have been looked up
    std::array<std::vector<RouteCondition>, std::tuple_size_v<MoveCounts>> conditions_;
};

}  // namespace psearch::unlock
