// One-line compile errors for a domain's author, in place of pages of unsatisfied constraints.
#pragma once

#include <string_view>
#include <type_traits>

#include "psearch/domain/domain.hpp"

// A concept that fails only turns a feature off, so a slip such as a forgotten `const` would go unnoticed. Whatever has
// the name of an optional member must therefore have its signature too.
#define PSEARCH_HAS_FUNCTION(TYPE, NAME) \
    (requires { requires ::psearch::diagnostics::FunctionPointer<decltype(&TYPE::NAME)>; })
#define PSEARCH_OPTIONAL(TYPE, NAME, FITS, SIGNATURE) \
    static_assert(!PSEARCH_HAS_FUNCTION(TYPE, NAME) || (FITS), "psearch: `" #NAME "` must be `" SIGNATURE "`")
#define PSEARCH_CONSTANT(TYPE, NAME, VALUE)                                                         \
    static_assert(                                                                                  \
        !requires { &TYPE::NAME; } ||                                                               \
            requires { typename std::bool_constant<diagnostics::is_constant<VALUE>(TYPE::NAME)>; }, \
        "psearch: `" #NAME "` must be a `static constexpr " #VALUE "`")

namespace psearch {
namespace diagnostics {

template <class T>
concept FunctionPointer = std::is_member_function_pointer_v<T> || std::is_function_v<std::remove_pointer_t<T>>;

template <class T>
constexpr bool is_constant(T /*value*/) {
    return true;
}

template <class S>
constexpr void require_optional_space_members() {
    using State = typename S::State;
    using Move = typename S::Move;
    constexpr bool whole_costs = requires(const S& s, const State& from, Move move) {
        requires std::integral<std::remove_cvref_t<decltype(s.cost(from, move))>>;
    };
    constexpr bool gives_goal = requires(const S& s) { State(s.goal()); };
    PSEARCH_OPTIONAL(S, cost, whole_costs, "Cost cost(const State& from, Move) const");
    PSEARCH_OPTIONAL(S, heuristic, Estimated<S>, "Cost heuristic(const State&) const");
    PSEARCH_OPTIONAL(S, sharpen, Sharpenable<S>, "bool sharpen(double seconds, Memory&)");
    PSEARCH_OPTIONAL(
        S, deliberates, Deliberate<S>,
        "bool deliberates() const`, beside `Finding deliberate(const State&, const Inquiry&, auto&& visit) const");
    PSEARCH_OPTIONAL(S, inverse, Reversible<S>, "Move inverse(Move) const");
    PSEARCH_OPTIONAL(S, goal, gives_goal, "State goal() const");
    PSEARCH_OPTIONAL(S, play, Playable<S>, "bool play(State&, Move) const");
    PSEARCH_OPTIONAL(S, solvable, Decidable<S>, "bool solvable(const State&) const");
    PSEARCH_OPTIONAL(S, locality, Local<S>, "std::uint64_t locality(const State&) const");
    PSEARCH_OPTIONAL(S, draw, Drawn<S> || DrawnWithMoves<S>, "Picture draw(const State&) const");
    PSEARCH_CONSTANT(S, heuristic_name, std::string_view);
    PSEARCH_CONSTANT(S, sharpened_name, std::string_view);
    PSEARCH_CONSTANT(S, preferred, Algorithm);
    PSEARCH_CONSTANT(S, sparse, bool);

    // Templates and overloads have no address, so these are recognised by a call or by their companions.
    constexpr bool has_memo = requires { typename S::Memo; };
    constexpr bool has_trail = requires { typename S::Trail; };
    static_assert(!has_memo || Incremental<S>,
                  "psearch: `Memo` needs `Memo memo(const State&) const`, `Memo memo(const Memo&, const State& from, "
                  "Move, const State& to) const` and `Cost estimate(const Memo&) const`");
    static_assert(!has_trail || Pruned<S>,
                  "psearch: `Trail` needs `Trail trail(const State&, std::uint64_t effort) const` and "
                  "`void branches(const State&, Trail, auto&& visit) const`");
}

template <class D>
constexpr void require_optional_domain_members() {
    constexpr bool gives_solved = requires(const D& d) { InstanceOf<D>(d.solved()); };
    PSEARCH_OPTIONAL(D, options, Configurable<D>, "void options(Options&)");
    PSEARCH_OPTIONAL(D, prepare, Prepared<D>, "void prepare()");
    PSEARCH_OPTIONAL(D, default_max_cost, Limited<D>, "Cost default_max_cost() const");
    PSEARCH_OPTIONAL(D, random, Sampled<D>, "Instance random(Random&) const");
    PSEARCH_OPTIONAL(D, solved, gives_solved, "Instance solved() const");
    PSEARCH_OPTIONAL(D, scramble, Scrambled<D>, "Instance scramble(Random&, int moves) const`, beside `solved");
    PSEARCH_OPTIONAL(D, relaxation, Relaxable<D>,
                     "std::optional<Instance> relaxation(const Instance&, std::uint64_t& cursor) const");
    PSEARCH_OPTIONAL(D, suspicion, WarnsOfMistakes<D>, "std::string_view suspicion(const Instance&) const");
    PSEARCH_CONSTANT(D, summary, std::string_view);
    PSEARCH_CONSTANT(D, counted, bool);
}

template <class D, class S>
constexpr void require_members() {
    using State = typename S::State;
    using Move = typename S::Move;
    constexpr bool tests_goal = requires(const S& s, const State& state) { bool(s.is_goal(state)); };
    constexpr bool expands = requires(const S& s, const State& state) { s.successors(state, AnyVisitor{}); };
    constexpr bool names = requires(const S& s, Move move) { std::string(s.name(move)); };
    constexpr bool reads = requires(const D& d, Reader& reader) { InstanceOf<D>(d.read(reader)); };
    constexpr bool writes = requires(const D& d, const InstanceOf<D>& instance) { std::string(d.write(instance)); };
    static_assert(Plain<State>, "psearch: `State` must be trivially copyable, with no padding and no floating point");
    static_assert(Plain<Move>, "psearch: `Move` must be trivially copyable, with no padding and no floating point");
    static_assert(tests_goal, "psearch: the domain needs `bool is_goal(const State&) const`");
    static_assert(expands, "psearch: the domain needs `void successors(const State&, auto&& visit) const`");
    static_assert(names, "psearch: the domain needs `std::string name(Move) const`");
    static_assert(reads, "psearch: the domain needs `State read(Reader&) const`");
    static_assert(writes, "psearch: the domain needs `std::string write(const State&) const`");
    require_optional_space_members<S>();
    require_optional_domain_members<D>();
}

}  // namespace diagnostics

/// Fails to compile, naming the member, unless D is a `Domain` whose optional members all have their signatures.
template <class D>
constexpr void require_domain() {
    if constexpr (!Family<D> && !requires { typename D::State; }) {
        static_assert(sizeof(D) == 0, "psearch: the domain needs a type `State`");
    } else if constexpr (!requires { typename SpaceOf<D>::State; }) {
        static_assert(sizeof(D) == 0, "psearch: the domain's `Space` needs a type `State`");
    } else if constexpr (!requires { typename SpaceOf<D>::Move; }) {
        static_assert(sizeof(D) == 0, "psearch: the domain needs a type `Move`");
    } else {
        diagnostics::require_members<D, SpaceOf<D>>();
    }
}

}  // namespace psearch

#undef PSEARCH_HAS_FUNCTION
#undef PSEARCH_OPTIONAL
#undef PSEARCH_CONSTANT
