// Finds the move sequences that `MovePruning` may forbid, by a breadth-first search from each generic state.
//
// Sequences are ordered by cost, then by length, then by their choices as words are in a dictionary. If two from one
// generic state end in the same state, the later in that order is a *duplicate*.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "psearch/base/bytes.hpp"
#include "psearch/domain/space.hpp"
#include "psearch/heuristics/move_pruning/automaton.hpp"
#include "psearch/kernels/visited_shard.hpp"

namespace psearch {

/// A model, its generic states, and the legal moves of each context.
template <class Model>
class GenericStates {
  public:
    using State = typename Model::State;
    using Move = typename Model::Move;

    GenericStates(Model model, std::vector<State> states) : model_(std::move(model)), states_(std::move(states)) {
        for (const State& state : states_) {
            if (context_of(state) != std::ssize(moves_)) refuse("generic state i must have the context i");
            std::vector<LegalMove>& moves = moves_.emplace_back();
            model_.successors(state, [&](Move move, const State& next) {
                const int context = context_of(next);
                if (context < 0 || context >= std::ssize(states_)) refuse("a context has no generic state");
                moves.push_back({move, cost_of(state, move), context});
            });
            if (moves.size() > UINT16_MAX) refuse("a state has more than 65,535 moves");
        }
    }

    const State& state(int context) const { return states_[context]; }
    Move move(int context, int choice) const { return moves_[context][choice].move; }

    ContextGraph contexts() const {
        ContextGraph graph;
        for (const std::vector<LegalMove>& moves : moves_) {
            std::vector<int>& targets = graph.emplace_back();
            for (const LegalMove& legal : moves) targets.push_back(legal.next_context);
        }
        return graph;
    }

    /// Calls `visit(choice, cost, next_state)` for each move. Throws std::logic_error if they differ from those of the
    /// context's generic state, since pruning would then lose solutions.
    template <class Visit>
    void successors(const State& from, int context, Visit&& visit) const {
        const std::span<const LegalMove> expected = moves_[context];
        std::size_t choice = 0;
        model_.successors(from, [&](Move move, const State& next) {
            if (choice == expected.size() || !same(move, expected[choice].move)) refuse(other_moves);
            if (cost_of(from, move) != expected[choice].cost) refuse("a move's cost depends on more than the context");
            if (context_of(next) != expected[choice].next_context) refuse("a move leads to several contexts");
            visit(static_cast<int>(choice), expected[choice].cost, next);
            ++choice;
        });
        if (choice != expected.size()) refuse(other_moves);
    }

  private:
    struct LegalMove {
        Move move;
        Cost cost;
        int next_context;
    };

    static constexpr const char* other_moves = "the legal moves or their order depend on more than the context";

    [[noreturn]] static void refuse(const char* cause) {
        throw std::logic_error(std::string("the domain cannot use move pruning: ") + cause);
    }

    int context_of(const State& state) const {
        if constexpr (requires { model_.context(state); }) return model_.context(state);
        return 0;
    }

    Cost cost_of(const State& from, Move move) const {
        if constexpr (Weighted<Model>) return model_.cost(from, move);
        return 1;
    }

    Model model_;
    std::vector<State> states_;
    std::vector<std::vector<LegalMove>> moves_;  // by context, then by choice
};

/// One search for the duplicates of up to `length` moves, among the sequences that an automaton accepts.
template <class Model>
class DuplicateFinder {
    using State = typename Model::State;

    /// A sequence, as the index of the one that it extends and its last choice.
    struct TreeNode {
        std::uint32_t parent;
        std::uint16_t choice;
    };
    /// A sequence that is still to be extended.
    struct OpenSequence {
        State state;
        std::uint32_t index;  // in `tree_`
        int automaton_node;
        std::int64_t cost;
    };
    /// A new sequence, whose state is still to be looked up.
    struct PendingSequence {
        OpenSequence sequence;
        std::uint64_t hash;
    };
    /// The first sequence, in the order above, that is known to reach a state.
    struct BestSequence {
        std::int64_t cost;
        std::uint32_t index;
    };
    /// With unit costs the search meets sequences in that order, so it need only know that a state has been reached.
    using Reached = std::conditional_t<Weighted<Model>, BestSequence, bool>;

  public:
    /// Roughly the memory that it needs for each sequence from one generic state.
    static constexpr std::size_t bytes_per_sequence = 2 * sizeof(State) + sizeof(Reached) + 3 * sizeof(TreeNode);

    /// `most_sequences` is at least the number that the automaton accepts from any one context.
    DuplicateFinder(const GenericStates<Model>& generic, const PruningAutomaton& automaton, int length,
                    std::size_t most_sequences)
        : generic_(generic),
          automaton_(automaton.graph()),
          length_(length),
          reached_(Memory::unlimited(), most_sequences) {}

    std::vector<MoveSequence> find() && {
        for (context_ = 0; context_ < std::ssize(automaton_.contexts()); ++context_) search_context();
        return std::move(duplicates_);
    }

  private:
    static constexpr std::size_t batch_size = 32;

    void search_context() {
        const State& start = generic_.state(context_);
        reached_.clear();
        reached_.add_new(start, hash_of(start), Reached{});
        tree_.assign(1, {});
        layer_.assign(1, {start, 0, context_, 0});
        for (int length = 1; length <= length_; ++length) {
            const bool is_last_layer = length == length_;
            next_layer_.clear();
            for (const OpenSequence& open : layer_) {
                extend(open);
                if (batch_.size() >= batch_size) look_up_batch(is_last_layer);
            }
            look_up_batch(is_last_layer);
            layer_.swap(next_layer_);
        }
    }

    /// Adds the sequence's extensions to the batch.
    void extend(const OpenSequence& open) {
        const int* const links = automaton_.links(open.automaton_node).data();
        const auto add = [&](int choice, Cost move_cost, const State& next) {
            if (links[choice] == ChoiceGraph::forbidden) return;
            // Filled in place: a temporary that is written in parts and then copied whole would stall the processor.
            OpenSequence& extension = batch_.emplace_back().sequence;
            extension.state = next;
            extension.index = static_cast<std::uint32_t>(tree_.size());
            extension.automaton_node = links[choice];
            extension.cost = open.cost + move_cost;
            tree_.emplace_back() = {open.index, static_cast<std::uint16_t>(choice)};
        };
        generic_.successors(open.state, automaton_.context(open.automaton_node), add);
    }

    /// A batch lets the cache misses of its look-ups overlap.
    void look_up_batch(bool is_last_layer) {
        for (auto& [sequence, hash] : batch_) {
            hash = hash_of(sequence.state);
            reached_.prefetch(reached_.buckets() + scale(hash, reached_.bucket_count()));
        }
        for (const auto& [sequence, hash] : batch_) {
            if (is_best(sequence, hash) && !is_last_layer) next_layer_.push_back(sequence);
        }
        batch_.clear();
    }

    /// Whether a new sequence is the best so far to its state. If another has reached it, the worse is a duplicate.
    bool is_best(const OpenSequence& sequence, std::uint64_t hash) {
        if constexpr (Weighted<Model>) {
            const BestSequence best{sequence.cost, sequence.index};
            char* const entry = reached_.find_or_add(sequence.state, hash, best);
            if (entry == nullptr) return true;
            if (const auto earlier = load<BestSequence>(entry); sequence.cost < earlier.cost) {
                std::memcpy(entry, &best, sizeof best);
                add_duplicate(earlier.index);
                return true;
            }
        } else if (reached_.find_or_add(sequence.state, hash, true) == nullptr) {
            return true;
        }
        add_duplicate(sequence.index);
        return false;
    }

    void add_duplicate(std::uint32_t index) {
        MoveSequence sequence{.context = context_};
        for (; index != 0; index = tree_[index].parent) sequence.choices[sequence.length++] = tree_[index].choice;
        std::reverse(sequence.choices.begin(), sequence.choices.begin() + sequence.length);
        duplicates_.push_back(sequence);
    }

    const GenericStates<Model>& generic_;
    const ChoiceGraph& automaton_;
    int length_;
    std::vector<MoveSequence> duplicates_;

    // The search from one generic state.
    int context_ = 0;
    VisitedShard<State, Reached> reached_;
    std::vector<TreeNode> tree_;  // the empty sequence first
    std::vector<OpenSequence> layer_;
    std::vector<OpenSequence> next_layer_;
    std::vector<PendingSequence> batch_;
};

}  // namespace psearch
