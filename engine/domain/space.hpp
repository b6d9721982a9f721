// What the algorithms ask of a state space. `Space` is required; each other concept unlocks more.
// Members are called from many threads at once, so all but `sharpen` are const.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>

#include "psearch/domain/types.hpp"

namespace psearch {

class Memory;

/// Stands for the engine's callback in the concepts below.
struct AnyVisitor {
    template <class... Arguments>
    void operator()(const Arguments&... /*unused*/) const {}
};

/// A value whose bytes are its identity: no pointers to own, no padding.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && std::has_unique_object_representations_v<T>;

/// `successors` calls `visit(move, next)` for every legal move, each move once.
template <class S>
concept Space = Plain<typename S::State> && Plain<typename S::Move> &&
    requires(const S& space, const typename S::State& state) {
    { space.is_goal(state) } -> std::convertible_to<bool>;
    space.successors(state, AnyVisitor{});
};

/// Moves cost a positive amount each, in place of 1.
template <class S>
concept Weighted = requires(const S& space, const typename S::State& from, typename S::Move move) {
    { space.cost(from, move) } -> std::convertible_to<Cost>;
};

/// A lower bound on the cost to a goal, consistent or not; `infinite` proves that there is none.
/// `static constexpr std::string_view heuristic_name` names it.
template <class S>
concept Estimated = requires(const S& space, const typename S::State& state) {
    { space.heuristic(state) } -> std::convertible_to<Cost>;
};

/// The same bound, worked out from the parent's: each node carries a trivially copyable `Memo`.
template <class S>
concept Incremental = requires(const S& space, const typename S::State& state, const typename S::Memo& memo,
                               typename S::Move move) {
    { space.memo(state) } -> std::same_as<typename S::Memo>;
    { space.memo(memo, state, move, state) } -> std::same_as<typename S::Memo>;  // parent's, from, move, to
    { space.estimate(memo) } -> std::convertible_to<Cost>;
};

/// A space made for one instance can buy itself a stronger heuristic. Between turns of the search, `sharpen` is told
/// the work so far, in rough seconds, and says whether the heuristic changed. What it keeps it allocates from `memory`.
/// `static constexpr std::string_view sharpened_name` names the strongest form, which infinite seconds buy.
template <class S>
concept Sharpenable = requires(S& space, double seconds, Memory& memory) {
    { space.sharpen(seconds, memory) } -> std::same_as<bool>;
};

/// `inverse(move)` undoes `move` at the same cost.
template <class S>
concept Reversible = requires(const S& space, typename S::Move move) {
    { space.inverse(move) } -> std::convertible_to<typename S::Move>;
};

/// There is one goal state, and a search can start from it.
template <class S>
concept TwoEnded = Reversible<S> && requires(const S& space) {
    { space.goal() } -> std::convertible_to<typename S::State>;
};

/// Makes one move in place, faster than looking for it among the successors; false if it is not legal.
template <class S>
concept Playable = requires(const S& space, typename S::State& state, typename S::Move move) {
    { space.play(state, move) } -> std::same_as<bool>;
};

/// An exact test, quick enough to run before every search.
template <class S>
concept Decidable = requires(const S& space, const typename S::State& state) {
    { space.solvable(state) } -> std::convertible_to<bool>;
};

struct Inquiry {
    Cost allowance = 0;
    bool selective = true;              // if false, all that matters is whether any successor is visited
    std::function<bool()> interrupted;  // once it is true, the space may visit none and give the allowance back
};

struct Finding {
    Cost next = infinite;     // the least greater allowance at which other successors may matter
    std::int64_t effort = 0;  // in ordinary expansions; the same every time
};

/// A bound too slow to work out for every child. While the space `deliberates`, a search with its heuristic asks it
/// about each node that it is about to expand, and A* expands the node in parts.
/// If an optimal solution from `state` costs no more than the allowance, or less than the `next` that it finds, then
/// `deliberate` visits the first move of one.
template <class S>
concept Deliberate = requires(const S& space, const typename S::State& state, const Inquiry& inquiry) {
    { space.deliberates() } -> std::same_as<bool>;
    { space.deliberate(state, inquiry, AnyVisitor{}) } -> std::same_as<Finding>;
};

/// Lets `ida`, which has no visited table, skip paths that only repeat others. A `Trail` is what the space remembers
/// of a path, and `branches` calls `visit(move, next, next_trail)` for the moves worth making after it. `effort` is
/// the number of expansions so far, for a space that pays to learn; it may use a byte for each. Some one optimal
/// solution must survive at every effort.
template <class S>
concept Pruned = requires(const S& space, const typename S::State& state, typename S::Trail trail,
                          std::uint64_t effort) {
    { space.trail(state, effort) } -> std::same_as<typename S::Trail>;
    space.branches(state, trail, AnyVisitor{});
};

/// States with equal `locality` belong to one rank. It should survive most moves, yet take very many values.
template <class S>
concept Local = requires(const S& space, const typename S::State& state) {
    { space.locality(state) } -> std::convertible_to<std::uint64_t>;
};

/// `static constexpr Algorithm preferred` is what `auto` starts with.
template <class S>
concept Opinionated = requires {
    { S::preferred } -> std::convertible_to<Algorithm>;
};

/// `static constexpr bool sparse = true` says that few paths lead to any one state. A* then saves memory and time
/// by entering a state in the visited table only when it is expanded.
template <class S>
concept Sparse = S::sparse;

}  // namespace psearch
