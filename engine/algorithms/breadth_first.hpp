// Breadth-first search, which with move costs is Dijkstra's algorithm.
//
// Priority   The least g first.
// Pruning    A state that was reached as cheaply before.
// Stopping   When the best solution costs no more than the least g of any open node, and one move.
//
// That is A* with the blind heuristic, 0 at a goal and 1 elsewhere, so A*'s code and its argument serve for both.
// With unit costs it stops at the first goal that it generates, a whole layer before it would expand one.
#pragma once

#include "psearch/algorithms/astar.hpp"

namespace psearch {

template <>
struct Registration<Algorithm::bfs> {
    static constexpr AlgorithmTraits traits{.name = "bfs", .uses_heuristic = false};

    template <class S, class BlindHeuristic>
    using Type = Registration<Algorithm::astar>::Type<S, BlindHeuristic>;
};

}  // namespace psearch
