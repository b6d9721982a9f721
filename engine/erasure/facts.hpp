// All that a space says about a state, with its types erased. `check` reasons on these facts, so that each domain
// compiles very little for it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "psearch/base/bytes.hpp"
#include "psearch/base/memory.hpp"
#include "psearch/domain/abstraction.hpp"

namespace psearch {

/// States and moves are their bytes. What is optional is there if the space has the member.
struct Step {
    std::string move;
    std::string name;
    std::string next;
    Cost cost = 1;
    std::optional<std::string> inverse;
    std::optional<std::string> played;  // the state after `play`; empty if that refused the move
    std::optional<Cost> estimate;       // of `next`, worked out from the parent's memo
};

struct Facts {
    bool is_goal = false;
    std::optional<std::string> goal;
    std::optional<Cost> heuristic;
    std::optional<bool> solvable;
    std::vector<Step> successors;
    std::optional<std::vector<Step>> branches;  // from the start of a path; just their moves and next states
};

template <Space S>
[[gnu::cold]] Facts facts_of(const S& space, const typename S::State& state) {
    using State = typename S::State;
    using Move = typename S::Move;
    Facts facts;
    facts.is_goal = space.is_goal(state);
    if constexpr (TwoEnded<S>) facts.goal = bytes_of<State>(space.goal());
    if constexpr (Estimated<S>) facts.heuristic = space.heuristic(state);
    if constexpr (Incremental<S>) facts.heuristic = space.estimate(space.memo(state));
    if constexpr (Decidable<S>) facts.solvable = space.solvable(state);

    const auto add = [](std::vector<Step>& steps, Move move, const State& next) -> Step& {
        Step& step = steps.emplace_back();
        step.move = bytes_of(move);
        step.next = bytes_of(next);
        return step;
    };
    space.successors(state, [&](Move move, const State& next) {
        Step& step = add(facts.successors, move, next);
        step.name = space.name(move);
        if constexpr (Weighted<S>) step.cost = space.cost(state, move);
        if constexpr (Reversible<S>) step.inverse = bytes_of<Move>(space.inverse(move));
        if constexpr (Incremental<S>) step.estimate = space.estimate(space.memo(space.memo(state), state, move, next));
        if constexpr (Playable<S>) {
            State after = state;
            step.played = space.play(after, move) ? bytes_of(after) : std::string_view();
        }
    });

    if constexpr (Pruned<S>) {
        const auto choose = [&, &steps = facts.branches.emplace()](Move move, const State& next, auto&&... /*trail*/) {
            add(steps, move, next);
        };
        space.branches(state, space.trail(state, 0), choose);
    }
    return facts;
}

/// One abstraction, prepared.
class AbstractionFacts {
  public:
    struct Advance {
        bool counted;
        std::uint64_t rank;
    };

    virtual ~AbstractionFacts() = default;

    virtual std::vector<std::uint64_t> neighbours(std::uint64_t rank) const = 0;
    /// Of the state's projection.
    virtual std::uint64_t rank(std::string_view state) const = 0;
    /// Whether `unrank` gives that projection back, if there is an `unrank`.
    virtual std::optional<bool> unranks(std::string_view state) const = 0;
    /// What the move does to the projection, if keys follow the moves.
    virtual std::optional<Advance> advance(std::string_view state, std::string_view move) const = 0;

    std::string identity;
    std::uint64_t size = 0;
    std::uint64_t goal = 0;
};

using RecipeFacts = Recipe<std::unique_ptr<AbstractionFacts>>;

template <Tabled S>
class TypedAbstractionFacts final : public AbstractionFacts {
    using State = typename S::State;
    using A = AbstractionOf<S>;

  public:
    TypedAbstractionFacts(const S& space, A abstraction) : space_(space), abstraction_(std::move(abstraction)) {
        if constexpr (Deferred<A>) abstraction_.prepare(Memory::unlimited());
        identity = abstraction_.identity();
        size = abstraction_.size();
        goal = abstraction_.rank(abstraction_.goal());
    }

    [[gnu::cold]] std::vector<std::uint64_t> neighbours(std::uint64_t rank) const override {
        std::vector<std::uint64_t> ranks;
        for_each_neighbour(abstraction_, {&rank, 1}, [&](std::uint64_t next) { ranks.push_back(next); });
        return ranks;
    }

    [[gnu::cold]] std::uint64_t rank(std::string_view state) const override { return abstraction_.rank(key(state)); }

    [[gnu::cold]] std::optional<bool> unranks([[maybe_unused]] std::string_view state) const override {
        if constexpr (Unrankable<A> && Plain<typename A::Key>)
            return same(abstraction_.unrank(rank(state)), key(state));
        return std::nullopt;
    }

    [[gnu::cold]] std::optional<Advance> advance([[maybe_unused]] std::string_view state,
                                                 [[maybe_unused]] std::string_view move) const override {
        if constexpr (Tracked<A, S>) {
            const auto made = load<typename S::Move>(move.data());
            const int piece = space_.piece(load<State>(state.data()), made);
            return Advance{abstraction_.counts(piece),
                           abstraction_.rank(abstraction_.advance(key(state), made, piece))};
        }
        return std::nullopt;
    }

  private:
    typename A::Key key(std::string_view state) const { return abstraction_.project(load<State>(state.data())); }

    const S& space_;
    A abstraction_;
};

template <Space S>
[[gnu::cold]] RecipeFacts recipe_facts_of([[maybe_unused]] const S& space, [[maybe_unused]] int level) {
    RecipeFacts recipe;
    if constexpr (Tabled<S>) {
        for (auto& sum : space.tables(level)) {
            recipe.emplace_back();
            for (auto& term : sum) recipe.back().emplace_back(new TypedAbstractionFacts<S>(space, std::move(term)));
        }
    }
    return recipe;
}

}  // namespace psearch
