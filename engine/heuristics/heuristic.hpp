// The one form in which the algorithms use a heuristic. Each node carries a `Memo`, which is whatever the heuristic
// wants to keep of a state in order to estimate it and its children:
//   start(state)                        the memo of any state
//   step(memo, from, move, to, child)   writes the memo of a child
//   value(memo)                         the lower bound
// `incremental` says that `step` is cheaper than `start`. A `staged` heuristic looks up tables, and overlaps their
// cache misses: the memos from its `step` are unfinished until `finish` has seen a whole block of nodes. The one that
// does is in tables/lookups.hpp.
#pragma once

#include <algorithm>

#include "psearch/domain/space.hpp"

namespace psearch {

/// The space's `heuristic`, or when blind just the fact that a state that is no goal needs a move.
template <class S>
struct DirectHeuristic {
    using Memo = Cost;
    static constexpr bool incremental = false;
    static constexpr bool staged = false;

    const S* space = nullptr;
    bool blind = true;

    Memo start(const typename S::State& state) const {
        if constexpr (Estimated<S> && !Incremental<S>) {
            if (!blind) return std::clamp<Cost>(space->heuristic(state), 0, infinite);
        }
        return space->is_goal(state) ? 0 : 1;
    }
    void step(Memo /*memo*/, const typename S::State& /*from*/, typename S::Move /*move*/, const typename S::State& to,
              Memo& child) const {
        child = start(to);
    }
    Cost value(Memo memo) const { return memo; }
};

/// The space's `memo` and `estimate`.
template <Incremental S>
struct IncrementalHeuristic {
    using Memo = typename S::Memo;
    static constexpr bool incremental = true;
    static constexpr bool staged = false;

    const S* space = nullptr;

    Memo start(const typename S::State& state) const { return space->memo(state); }
    void step(const Memo& memo, const typename S::State& from, typename S::Move move, const typename S::State& to,
              Memo& child) const {
        child = space->memo(memo, from, move, to);
    }
    Cost value(const Memo& memo) const { return std::clamp<Cost>(space->estimate(memo), 0, infinite); }
};

/// The heuristic that the space itself has, or else the blind one.
template <class S>
auto own_heuristic(const S& space) {
    if constexpr (Incremental<S>) {
        return IncrementalHeuristic<S>{&space};
    } else {
        return DirectHeuristic<S>{.space = &space, .blind = false};
    }
}

}  // namespace psearch
