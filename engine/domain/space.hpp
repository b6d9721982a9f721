// What the algorithms ask of a state space. `Space` is required, and each other concept is an optional member that
// turns a feature on. This header has the members that most domains use; space_advanced.hpp has the rest.
//
// Many threads call the members at once, so they are const and change nothing.
#pragma once

#include <concepts>
#include <type_traits>

#include "psearch/domain/any_visitor.hpp"
#include "psearch/domain/space_advanced.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

/// A value that can be copied, compared and hashed as bytes: it owns no pointer, and has no padding and no floats.
template <class T>
concept Plain = std::is_trivially_copyable_v<T> && std::has_unique_object_representations_v<T>;

/// The types `State` and `Move`, a goal test, and the successors of a state.
/// `successors(state, visit)` calls `visit(move, next_state)` once for each legal move.
template <class S>
concept Space = Plain<typename S::State> && Plain<typename S::Move> &&
    requires(const S& space, const typename S::State& state) {
    { space.is_goal(state) } -> std::convertible_to<bool>;
    space.successors(state, AnyVisitor{});
};

/// `cost(from, move)` is what a move costs, from 1 to 500,000,000. Without it, every move costs 1.
template <class S>
concept Weighted = requires(const S& space, const typename S::State& from, typename S::Move move) {
    { space.cost(from, move) } -> std::convertible_to<Cost>;
};

/// `heuristic(state)` is an admissible heuristic: never more than the cheapest cost from the state to a goal. It need
/// not be consistent. The value `infinite` proves that no goal can be reached.
/// `static constexpr std::string_view heuristic_name` is its name for `--heuristic`.
template <class S>
concept Estimated = requires(const S& space, const typename S::State& state) {
    { space.heuristic(state) } -> std::convertible_to<Cost>;
};

/// `inverse(move)` is the move that undoes `move`, at the same cost.
template <class S>
concept Reversible = requires(const S& space, typename S::Move move) {
    { space.inverse(move) } -> std::convertible_to<typename S::Move>;
};

/// `goal()` is the only goal state. As moves can be undone, a search can also run backwards from it.
template <class S>
concept TwoEnded = Reversible<S> && requires(const S& space) {
    { space.goal() } -> std::convertible_to<typename S::State>;
};

/// `solvable(state)` says whether a goal can be reached, as a parity test does. It must be exact, and quick enough to
/// run before every search.
template <class S>
concept Decidable = requires(const S& space, const typename S::State& state) {
    { space.solvable(state) } -> std::convertible_to<bool>;
};

}  // namespace psearch
