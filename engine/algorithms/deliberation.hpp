// How the algorithms consult a `Deliberate` space's slow bound. For any other space, all of this compiles to nothing.
#pragma once

#include "psearch/algorithms/search.hpp"
#include "psearch/domain/moves.hpp"

namespace psearch {

template <class S>
bool deliberates([[maybe_unused]] const S& space, [[maybe_unused]] const SearchSetup& setup) {
    if constexpr (Deliberate<S>) return setup.may_deliberate && space.deliberates();
    return false;
}

/// For a depth-first search: whether the slow bound puts the node's f above the threshold. If so, the worker notes the
/// cut. The space's choice of moves is not used, as it could rely on one that move pruning or a task leaves out.
template <class S, class Node, class Worker, class Interrupted>
bool cut_by_slow_bound([[maybe_unused]] const S& space, [[maybe_unused]] const Node& node,
                       [[maybe_unused]] Cost threshold, [[maybe_unused]] Worker& worker,
                       [[maybe_unused]] const Interrupted& interrupted) {
    if constexpr (Deliberate<S>) {
        const Cost allowance = threshold - node.g;
        if (allowance < 1 || space.is_goal(node.state)) return false;
        bool has_move = false;
        const Finding finding = space.deliberate(node.state, {allowance, false, interrupted},
                                                 [&](typename S::Move, const typename S::State&) { has_move = true; });
        worker.charge(finding.effort);
        if (has_move || finding.next <= allowance) return false;
        worker.cut_off(add_bounds(node.g, finding.next));
        ++worker.counts.expanded;
        return true;
    }
    return false;
}

}  // namespace psearch
