// The optional members of a state space that few domains need. Each makes some search faster, and none changes the cost
// of an answer. Read space.hpp first; it includes this header.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>

#include "psearch/domain/any_visitor.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

class Memory;

// ---- Quicker forms of the basic members

/// An incremental heuristic: a child's value is worked out from its parent's. Each node carries a trivially copyable
/// `Memo`, such as the sum of the tiles' distances, of which a move changes one term.
///  - `memo(state)` computes it from scratch;
///  - `memo(parent_memo, from, move, to)` updates it for one move;
///  - `estimate(memo)` is the heuristic's value, which must be admissible.
template <class S>
concept Incremental = requires(const S& space, const typename S::State& state, const typename S::Memo& memo,
                               typename S::Move move) {
    { space.memo(state) } -> std::same_as<typename S::Memo>;
    { space.memo(memo, state, move, state) } -> std::same_as<typename S::Memo>;
    { space.estimate(memo) } -> std::convertible_to<Cost>;
};

/// `play(state, move)` makes one move in place. If the move is not legal, it returns false and changes nothing.
/// Without it, the engine replays a solution by looking for each move among the successors.
template <class S>
concept Playable = requires(const S& space, typename S::State& state, typename S::Move move) {
    { space.play(state, move) } -> std::same_as<bool>;
};

// ---- Hints

/// `static constexpr Algorithm preferred` is the algorithm that `auto` starts with.
template <class S>
concept PrefersAlgorithm = requires {
    { S::preferred } -> std::convertible_to<Algorithm>;
};

/// `static constexpr bool sparse = true` says that few paths lead to any one state. A* then saves memory and time
/// by entering a state in the visited table when it is expanded, not when it is generated.
template <class S>
concept Sparse = S::sparse;

/// When one search spans several ranks, states with equal `locality(state)` belong to the same rank. A move that keeps
/// the value needs no message, so most moves should keep it. It should still take very many values, or the ranks get
/// unequal shares. The sliding puzzles use the tiles on one half of the board.
template <class S>
concept Local = requires(const S& space, const typename S::State& state) {
    { space.locality(state) } -> std::convertible_to<std::uint64_t>;
};

// ---- Move pruning

/// IDA* has no visited table, so it searches a state again for every path that leads there. Move pruning skips paths
/// that are known to be redundant. `MovePruning`, in heuristics/move_pruning.hpp, implements it for most puzzles.
///
/// A `Trail` is a small value that sums up the path to a node, such as its last move or the state of an automaton.
///  - `trail(start, effort)` is the trail of the empty path. IDA* asks for it before each iteration.
///  - `branches(state, trail, visit)` takes the place of `successors`. It calls `visit(move, next_state, next_trail)`
///    for the legal moves that are not pruned after that path.
///
/// `effort` is the number of expansions so far. A space may ignore it, or learn to prune more as it grows, and keep
/// about a byte an expansion for that.
///
/// At least one optimal solution must never be pruned, and it must be the same one at every effort: an iteration that
/// is resumed may go on at another. For example, if moves a and b commute, prune "b a" and always keep "a b".
template <class S>
concept Pruned = requires(const S& space, const typename S::State& state, typename S::Trail trail,
                          std::uint64_t effort) {
    { space.trail(state, effort) } -> std::same_as<typename S::Trail>;
    space.branches(state, trail, AnyVisitor{});
};

// ---- Costly heuristics

/// A heuristic that gets stronger during a long search, by building tables for the instance at hand. It applies only to
/// a space that is filled for one instance; see `Family`.
///
/// The engine pauses the search now and then and calls `sharpen(seconds, memory)`, the one member that is not const.
/// `seconds` is the work of the search so far, counted from its expansions and not by the clock. The space builds what
/// that much work justifies (see work.hpp), charges what it keeps to `memory`, and returns whether its heuristic
/// changed. The call cannot be interrupted, so it should be short.
///
/// `static constexpr std::string_view sharpened_name` is the name of the strongest form. If the user asks for that
/// with `--heuristic`, `sharpen` is called before the search with infinite `seconds`.
template <class S>
concept Sharpenable = requires(S& space, double seconds, Memory& memory) {
    { space.sharpen(seconds, memory) } -> std::same_as<bool>;
};

/// The question that `deliberate` is asked about a state.
struct Inquiry {
    /// The most that the rest of a solution may cost: the search's current bound on f, less the node's g.
    Cost allowance = 0;
    /// False if the search only wants to know whether any successor is visited. Choosing few of them is then wasted.
    bool selective = true;
    /// A long call should poll this. Once it is true, the call may visit nothing and return `next == allowance`.
    std::function<bool()> interrupted;
};

/// What `deliberate` returns.
struct Finding {
    /// The least allowance, above the one asked about, at which it might visit a successor that it left out.
    Cost next = infinite;
    /// What the call cost, in ordinary expansions. Count it, do not time it: equal calls must give equal efforts.
    std::int64_t effort = 0;
};

/// Lazy evaluation and partial expansion, for a lower bound that is too slow to compute for every child.
///
/// While `deliberates()` is true, a search that uses the space's own heuristic calls
/// `deliberate(state, inquiry, visit)` on each node that it is about to expand. That calls `visit(move, next_state)`
/// for the successors that may begin a solution within the allowance. A* generates only those, and puts the node back
/// on the open list until the allowance has grown to `Finding::next`. Depth-first searches cut the node off if nothing
/// is visited, and otherwise expand it as usual.
///
/// The rule: let C be the optimal cost from `state`. If C <= allowance, or C < next, then the first move of at least
/// one optimal solution must be visited. The simplest way to keep it, given an admissible `slow_bound`, is
///
///     Finding deliberate(const State& state, const Inquiry& inquiry, auto&& visit) const {
///         const Cost bound = slow_bound(state);
///         if (bound > inquiry.allowance) return {.next = bound};  // nothing yet; ask again at `bound`
///         successors(state, visit);
///         return {.next = infinite};  // nothing was left out
///     }
template <class S>
concept Deliberate = requires(const S& space, const typename S::State& state, const Inquiry& inquiry) {
    { space.deliberates() } -> std::same_as<bool>;
    { space.deliberate(state, inquiry, AnyVisitor{}) } -> std::same_as<Finding>;
};

}  // namespace psearch
