// How a space describes its pattern databases. The engine builds, caches and combines them.
//
// `Abstraction`, `Unrankable`, `Recipe` and `Tabled` are all that a domain needs. The rest are for very large tables.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "psearch/domain/space.hpp"

namespace psearch {

// ---- What every pattern database needs

/// A smaller puzzle, such as the same one with most tiles made blank. Its states are called keys, and each of its moves
/// costs 1 and can be undone. Its table holds every key's distance from `goal()`.
///  - `project(state)` is the key of a real state. That key's distance must be a lower bound for the state.
///  - `rank(key)` numbers the keys from 0 to `size() - 1`.
///  - `identity()` names the table. Abstractions with equal identities and equal moves share one.
///
/// To tell whether a cached table still fits, the engine also compares a sample of the moves, the domain's options and
/// the build of its code.
template <class A, class State>
concept Abstraction = requires(const A& abstraction, const State& state, const typename A::Key& key) {
    { abstraction.identity() } -> std::convertible_to<std::string>;
    { abstraction.size() } -> std::convertible_to<std::uint64_t>;
    { abstraction.project(state) } -> std::same_as<typename A::Key>;
    { abstraction.goal() } -> std::same_as<typename A::Key>;
    { abstraction.rank(key) } -> std::convertible_to<std::uint64_t>;
};

/// The moves of an abstraction. `unrank` is the inverse of `rank`, and `neighbours(key, visit)` calls `visit(next_key)`
/// for each key that is one move away.
template <class A>
concept Unrankable = requires(const A& abstraction, const typename A::Key& key, std::uint64_t rank) {
    { abstraction.unrank(rank) } -> std::same_as<typename A::Key>;
    abstraction.neighbours(key, AnyVisitor{});
};

/// A heuristic made of tables: {{a, b}, {c}} stands for max(a + b, c). A sum is admissible only if no real move counts
/// in two of its abstractions. To read a table through a symmetry, list a second abstraction with the same identity and
/// another `project`.
template <class A>
using Recipe = std::vector<std::vector<A>>;

/// The most abstractions in one recipe.
inline constexpr int most_lookups = 8;

/// A space with pattern databases. `static constexpr std::array<std::string_view, N> table_names` names its recipes,
/// from the smallest to the largest, and `tables(level)` gives each. The engine also calls it for recipes that it never
/// builds, so it should be quick; see `Deferred`.
template <class S>
concept Tabled = requires(const S& space, int level) {
    { S::table_names.size() } -> std::convertible_to<std::size_t>;
    { space.tables(level)[0][0].identity() } -> std::convertible_to<std::string>;
};

// ---- What few abstractions need

/// `static constexpr bool self_describing = true` promises that `identity()` changes whenever a distance or a rank
/// does. A cached table is then kept when the domain's options or code change.
template <class A>
concept SelfDescribing = A::self_describing;

/// `work()` is the cost of building the table, as a number of ordinary entries. Without it the engine assumes `size()`.
template <class A>
concept Costly = requires(const A& abstraction) {
    { abstraction.work() } -> std::convertible_to<std::uint64_t>;
};

/// A faster alternative to `Unrankable`. `expand(ranks, visit)` gets many ranks in ascending order, so it can share
/// work between them, and calls `visit(next_rank)` for every neighbour of each.
template <class A>
concept Sweepable = requires(const A& abstraction, std::span<const std::uint64_t> ranks) {
    abstraction.expand(ranks, AnyVisitor{});
};

/// `prepare(memory)` does the costly part of the set-up, and charges what it keeps to `memory`. It is called once,
/// before any member but `identity`.
template <class A>
concept Deferred = requires(A& abstraction, Memory& memory) {
    abstraction.prepare(memory);
};

/// Incremental look-ups, for puzzles in which a move moves one piece. Each node carries its keys, so nothing is
/// projected again, and a move costs one look-up for each sum in place of one for each table.
///  - `piece(from, move)`, a member of the space, is the number of the piece that moves, below 256.
///  - `counts(piece)` says whether the abstraction counts that piece's moves. At most one in a sum may.
///  - `advance(key, move, piece)` is the key after the move, with the rank that `project` would give. It must be `key`
///    itself or one of its neighbours.
///
/// In each sum the engine advances only the abstraction that counts the piece, or the first if none does. With the
/// groups {1, 2, 3} and {4, 5, 6}, a move of tile 5 advances the second key and leaves the first as it is.
///
/// `static constexpr bool bipartite = true` adds the promise that neighbours are never equally far from the goal. A
/// move then changes the distance by exactly one, so a large table stores just one bit an entry, which tells which way.
template <class A, class S>
concept Tracked = requires(const A& abstraction, const S& space, const typename S::State& state, typename S::Move move,
                           const typename A::Key& key, int piece) {
    { space.piece(state, move) } -> std::convertible_to<int>;
    { abstraction.counts(piece) } -> std::convertible_to<bool>;
    { abstraction.advance(key, move, piece) } -> std::same_as<typename A::Key>;
};

// ---- For the engine

template <Tabled S>
using AbstractionOf = typename decltype(std::declval<const S&>().tables(0))::value_type::value_type;

/// Calls `visit(next_rank)` for the neighbours of all the ranks, in whichever way the abstraction gives its moves.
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
