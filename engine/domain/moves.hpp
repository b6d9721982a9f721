// Moves in any space, whichever of its optional members it has.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "psearch/base/bytes.hpp"
#include "psearch/domain/path.hpp"
#include "psearch/domain/random.hpp"
#include "psearch/domain/space.hpp"

namespace psearch {

/// Unit-cost searches keep costs in 16 bits, and weighted ones stay clear of `infinite`.
inline constexpr Cost most_moves = 32'000;
inline constexpr Cost most_cost = 500'000'000;

/// A path's cost as nodes store it.
template <class S>
using StoredCost = std::conditional_t<Weighted<S>, Cost, std::uint16_t>;

/// No node with a greater f is expanded. The g of a child, one move further, then still fits in `StoredCost`.
template <class S>
inline constexpr Cost greatest_cost = Weighted<S> ? most_cost : most_moves;

/// The sum of two lower bounds, of which only the second may be `infinite`. A finite sum stays below `infinite`,
/// which would prove that there is no solution.
constexpr Cost add_bounds(Cost finite, Cost other) {
    return other >= infinite ? infinite : std::min(finite + other, infinite - 1);
}

template <class S>
Cost cost_of(const S& space, const typename S::State& from, typename S::Move move) {
    if constexpr (Weighted<S>) {
        const auto cost = space.cost(from, move);
        if (cost < 1 || cost > most_cost) [[unlikely]] {
            throw std::runtime_error("the domain gave a move a cost outside 1 to 500,000,000");
        }
        return static_cast<Cost>(cost);
    } else {
        return 1;
    }
}

/// False, with the state unchanged, if the move is not legal.
template <class S>
bool play(const S& space, typename S::State& state, typename S::Move move) {
    if constexpr (Playable<S>) {
        return space.play(state, move);
    } else {
        const typename S::State from = state;
        bool legal = false;
        space.successors(from, [&](typename S::Move made, const typename S::State& next) {
            if (!same(made, move)) return;
            state = next;
            legal = true;
        });
        return legal;
    }
}

/// Whether `move` just takes back `last`.
template <class S>
bool undoes(const S& space, typename S::Move move, typename S::Move last) {
    if constexpr (Reversible<S>) {
        return same<typename S::Move>(move, space.inverse(last));
    } else {
        return false;
    }
}

/// Throws unless the inverse of `move` leads from `to` back to `from`.
template <class S>
void require_undone(const S& space, const typename S::State& from, typename S::Move move, typename S::State to) {
    if constexpr (Reversible<S>) {
        if (play(space, to, space.inverse(move)) && same(to, from)) return;
    }
    throw std::logic_error("the domain's inverse undoes no move");
}

/// A random walk from the goal that turns back only at dead ends.
template <TwoEnded S>
typename S::State scramble(const S& space, Random& random, int moves) {
    typename S::State state = space.goal();
    std::vector<typename S::Move> choices;
    typename S::Move last{};
    for (int made = 0; made < moves; ++made) {
        choices.clear();
        space.successors(state, [&](typename S::Move move, const typename S::State& /*next*/) {
            if (made == 0 || !undoes(space, move, last)) choices.push_back(move);
        });
        if (choices.empty() && made == 0) break;
        last = choices.empty() ? space.inverse(last) : choices[random.below(choices.size())];
        play(space, state, last);
    }
    return state;
}

}  // namespace psearch
