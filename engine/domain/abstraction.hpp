// How a space describes pattern databases. The engine builds, caches and combines them.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "psearch/domain/space.hpp"

namespace psearch {

/// A smaller puzzle in which every move can be undone and costs 1. The number of moves from a state's projection to
/// `goal()` must be a lower bound for the state.
///
/// `rank` numbers the keys from 0 to `size() - 1`. Abstractions with equal `identity()` and equal moves share one
/// table. The engine adds the domain's options and the build of its code to the identity, and a sample of the moves.
template <class A, class State>
concept Abstraction = requires(const A& abstraction, const State& state, const typename A::Key& key) {
    { abstraction.identity() } -> std::convertible_to<std::string>;
    { abstraction.size() } -> std::convertible_to<std::uint64_t>;
    { abstraction.project(state) } -> std::same_as<typename A::Key>;
    { abstraction.goal() } -> std::same_as<typename A::Key>;
    { abstraction.rank(key) } -> std::convertible_to<std::uint64_t>;
};

/// `static constexpr bool self_describing = true` promises that `identity()` changes whenever the distances or the
/// ranks do. The options and the build are then left out, so a large table outlives changes that do not concern it.
template <class A>
concept SelfDescribing = A::self_describing;

/// The plain way to give its moves: `neighbours` calls `visit(next_key)`.
template <class A>
concept Unrankable = requires(const A& abstraction, const typename A::Key& key, std::uint64_t rank) {
    { abstraction.unrank(rank) } -> std::same_as<typename A::Key>;
    abstraction.neighbours(key, AnyVisitor{});
};

/// What a build costs, if that is much more than `size()` entries usually do: as a number of such entries.
template <class A>
concept Costly = requires(const A& abstraction) {
    { abstraction.work() } -> std::convertible_to<std::uint64_t>;
};

/// The quick way: `expand` calls `visit(rank)` for the neighbours of all the given ranks, which are ascending.
template <class A>
concept Sweepable = requires(const A& abstraction, std::span<const std::uint64_t> ranks) {
    abstraction.expand(ranks, AnyVisitor{});
};

/// `prepare` does the costly part of the set-up. It is called once, before any member but `identity`, and
/// charges what it keeps to `memory`.
template <class A>
concept Deferred = requires(A& abstraction, Memory& memory) {
    abstraction.prepare(memory);
};

/// Keys follow the moves, in place of being projected afresh. The space's `piece(from, move)`, below 256, says what a
/// move moves, and within a sum at most one abstraction `counts` it. `advance` must give the same key back, or one
/// that is a move away. With `static constexpr bool bipartite = true`, no neighbours are equally far from the goal,
/// and a large table takes one bit an entry.
template <class A, class S>
concept Tracked = requires(const A& abstraction, const S& space, const typename S::State& state, typename S::Move move,
                           const typename A::Key& key, int piece) {
    { space.piece(state, move) } -> std::convertible_to<int>;
    { abstraction.counts(piece) } -> std::convertible_to<bool>;
    { abstraction.advance(key, move, piece) } -> std::same_as<typename A::Key>;
};

/// A heuristic: the greatest of several sums of look-ups, at most `most_lookups` in all. No two abstractions of a sum
/// may count the same move. A look-up through a symmetry is an abstraction with the same identity that projects
/// differently.
template <class A>
using Recipe = std::vector<std::vector<A>>;

inline constexpr int most_lookups = 8;

/// `static constexpr std::array<std::string_view, N> table_names` names the recipes from the smallest to the largest,
/// and `tables(level)` gives each. It should be quick; see `Deferred`.
template <class S>
concept Tabled = requires(const S& space, int level) {
    { S::table_names.size() } -> std::convertible_to<std::size_t>;
    { space.tables(level)[0][0].identity() } -> std::convertible_to<std::string>;
};

template <Tabled S>
using AbstractionOf = typename decltype(std::declval<const S&>().tables(0))::value_type::value_type;

template <class A, class Visit>
void for_each_neighbour(const A& abstraction, std::span<const std::uint64_t> ranks, Visit&& visit) {
    static_assert(Sweepable<A> || Unrankable<A>, "psearch: an abstraction needs `unrank` and `neighbours`");
    if constexpr (Sweepable<A>) {
        abstraction.expand(ranks, visit);
    } else {
        for (const std::uint64_t rank : ranks) {
            abstraction.neighbours(abstraction.unrank(rank),
                                   [&](const typename A::Key& next) { visit(abstraction.rank(next)); });
        }
    }
}

}  // namespace psearch
