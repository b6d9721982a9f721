// Move pruning by a finite-state machine (Taylor and Korf 1993), which a space can use for its `Pruned` members.
//
// Two sequences of moves may have the same effect, as "a b" and "b a" have if the moves commute. IDA* need only try
// one. A small search finds such duplicates, and an automaton then forbids them wherever they appear in a path.
//
// What the domain promises. Sampling cannot show that two sequences agree in every state, so the domain supplies
// *generic states*, on which agreement is proof. In a permutation puzzle, that is any state with all pieces distinct.
// If the legal moves vary, as they do with the cell of a blank, states fall into *contexts* numbered from 0, and there
// is a generic state for each. For every real state and the generic state of its context:
//  1. the same sequences are legal from both, with the same costs; and
//  2. two sequences that end in one state from the generic state also end in one state from the real one.
//
// Why it is sound. Order sequences by cost, then length, then as in a dictionary. A sequence is forbidden only if an
// earlier one does the same from the generic state. If a solution contains it, putting the earlier one in its place
// gives an earlier solution. So the first of all solutions, which is optimal, contains nothing that is forbidden.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <vector>

#include "psearch/base/bytes.hpp"
#include "psearch/domain/work.hpp"
#include "psearch/heuristics/move_pruning/automaton.hpp"
#include "psearch/heuristics/move_pruning/duplicate_finder.hpp"

namespace psearch {

/// Learns automata in *tiers*, each of which knows longer sequences than the last, as the search's work pays for them.
/// Threads may share one, and copies share what has been learnt.
template <class Move>
class MovePruning {
  public:
    /// A move that the automaton allows, and where to find the moves that it allows next.
    struct Transition {
        std::int32_t offset;  // from this transition to the first of those
        std::uint16_t count;
        Move move;

        std::span<const Transition> next() const { return {this + offset, count}; }
    };
    /// The last transition taken.
    using Trail = const Transition*;

    /// To be assigned before it is used, as in a domain's `prepare`.
    MovePruning() = default;

    /// The model, which is copied, is the space in which the generic states lie. It can be the real space, or a simpler
    /// one with the same `Move`. It has `State` and `successors`; `cost` if the real space has; and, if there are
    /// several generic states, `int context(State)`. It may leave out moves that no optimal solution makes.
    ///
    /// `lengths` has the longest sequence that each tier knows, ascending and at most 16. The first tier is always
    /// learnt. A tier that is too long loses more in cache misses than it saves in nodes.
    template <class Model>
    MovePruning(Model model, std::vector<typename Model::State> generic_states,
                std::vector<int> lengths = {2, 3, 4, 5, 6, 7, 8})
        : tiers_(std::make_shared<Tiers>(GenericStates<Model>(std::move(model), std::move(generic_states)),
                                         std::move(lengths))) {}

    /// For the space's `trail`: the empty path from a state with this context. Throws std::logic_error if learning
    /// shows that the model's moves depend on more than the context.
    Trail trail(std::uint64_t effort, int context = 0) const {
        if (!tiers_) throw std::logic_error("the domain uses move pruning before it has given its generic states");
        return &tiers_->best_for(effort).at(context);
    }

    /// For the space's `branches`: its successors, less those that are pruned. They must come in the model's order.
    template <class S, class Visit>
    static void branches(const S& space, const typename S::State& state, Trail trail, Visit&& visit) {
        std::span<const Transition> allowed = trail->next();
        space.successors(state, [&](Move move, const typename S::State& next) {
            if (allowed.empty() || !same(move, allowed.front().move)) return;
            visit(move, next, &allowed.front());
            allowed = allowed.subspan(1);
        });
        if (!allowed.empty()) throw std::logic_error("a state lacks a move that its generic state has");
    }

    /// A faster way, for a space that can make a given move: calls `visit(move, next_trail)` for each allowed move.
    template <class Visit>
    static void for_each_move(Trail trail, Visit&& visit) {
        for (const Transition& transition : trail->next()) {
            fetch_ahead(transition.next().data());
            visit(transition.move, &transition);
        }
    }

  private:
    class Tiers;

    std::shared_ptr<Tiers> tiers_;
};

template <class Move>
class MovePruning<Move>::Tiers {
  public:
    template <class Model>
    Tiers(GenericStates<Model> states, std::vector<int> lengths)
        : lengths_(std::move(lengths)),
          bytes_per_sequence_(DuplicateFinder<Model>::bytes_per_sequence),
          contexts_(states.contexts()),
          forbidden_(contexts_),
          automaton_(forbidden_),
          tiers_(lengths_.size()) {
        if (lengths_.empty() || !std::is_sorted(lengths_.begin(), lengths_.end()) || lengths_.front() < 1 ||
            lengths_.back() > MoveSequence::most_moves) {
            throw std::logic_error("the lengths for move pruning must ascend, from at least 1 to at most 16");
        }
        const auto generic = std::make_shared<const GenericStates<Model>>(std::move(states));
        move_of_ = [generic](int context, int choice) { return generic->move(context, choice); };
        find_duplicates_ = [generic](const PruningAutomaton& automaton, int length, std::size_t most_sequences) {
            return DuplicateFinder<Model>(*generic, automaton, length, most_sequences).find();
        };
        estimate(0);
    }

    /// The transitions of the last tier that this many expansions pay for, with all the tiers before it. The choice
    /// depends on nothing else, so searches repeat exactly.
    const std::vector<Transition>& best_for(std::uint64_t expansions) {
        const Work rent = work_per_expansion * static_cast<double>(expansions);
        const double spare_bytes = free_bytes + bytes_per_expansion * static_cast<double>(expansions);
        PrecomputationAccount account;
        for (std::size_t tier = 0;; ++tier) {
            if (learnt_.load(std::memory_order_acquire) <= tier) learn(tier);
            if (tier + 1 == tiers_.size()) return tiers_[tier].transitions;
            const Tier& next = tiers_[tier + 1];
            const bool fits = next.sequences <= most_sequences_a_tier &&
                              next.most_sequences_a_context * bytes_per_sequence_ <= spare_bytes;
            // Later tiers save less and less of the search, so they may take a smaller share of its work.
            const double share = std::min(1.0, 2 / static_cast<double>(tier + 1));
            if (!fits || !account.buy(next.sequences * work_per_sequence, rent, share)) return tiers_[tier].transitions;
        }
    }

  private:
    static constexpr Work work_per_expansion = 15;  // in the quickest domains, so others learn late rather than early
    static constexpr Work work_per_sequence = 42;
    // The memory that learning may take for a moment.
    static constexpr double free_bytes = 1 << 20;
    static constexpr double bytes_per_expansion = 2;
    static constexpr double most_sequences_a_tier = 1 << 25;  // keeps indices within 32 bits

    struct Tier {
        // Upper bounds on what learning it goes through, which are known once the tier before is learnt.
        double sequences = 0;
        double most_sequences_a_context = 0;

        std::vector<Transition> transitions;
    };

    void estimate(std::size_t tier) {
        for (const double count : automaton_.count_sequences(lengths_[tier])) {
            tiers_[tier].sequences += count;
            tiers_[tier].most_sequences_a_context = std::max(tiers_[tier].most_sequences_a_context, count);
        }
    }

    /// The automaton of the tier before spares the search all that it already forbids.
    [[gnu::noinline]] void learn(std::size_t tier) {
        const std::lock_guard held(mutex_);
        if (learnt_ > tier) return;
        const auto most_sequences = static_cast<std::size_t>(tiers_[tier].most_sequences_a_context);
        forbidden_.add(find_duplicates_(automaton_, lengths_[tier], most_sequences));
        automaton_ = PruningAutomaton(forbidden_);
        tiers_[tier].transitions = transitions_of(automaton_.graph());
        if (tier + 1 < tiers_.size()) estimate(tier + 1);
        learnt_.store(tier + 1, std::memory_order_release);
    }

    /// The form that searches read. Element c starts a path in context c. Then come the allowed moves of each node,
    /// side by side, with the shallowest and most used nodes first.
    std::vector<Transition> transitions_of(const ChoiceGraph& graph) const {
        std::vector<int> first_of(graph.size() + 1, static_cast<int>(contexts_.size()));
        for (int node = 0; node < graph.size(); ++node) {
            first_of[node + 1] = first_of[node];
            for (const int next : graph.links(node)) first_of[node + 1] += next != ChoiceGraph::forbidden ? 1 : 0;
        }

        std::vector<Transition> transitions;
        transitions.reserve(first_of.back());
        const auto add = [&](Move move, int target) {
            const int offset = first_of[target] - static_cast<int>(transitions.size());
            transitions.push_back({offset, static_cast<std::uint16_t>(first_of[target + 1] - first_of[target]), move});
        };
        for (int root = 0; root < std::ssize(contexts_); ++root) add(Move{}, root);
        for (int node = 0; node < graph.size(); ++node) {
            const std::span<const int> links = graph.links(node);
            for (int choice = 0; choice < std::ssize(links); ++choice) {
                if (links[choice] != ChoiceGraph::forbidden) add(move_of_(graph.context(node), choice), links[choice]);
            }
        }
        return transitions;
    }

    std::vector<int> lengths_;
    double bytes_per_sequence_;
    ContextGraph contexts_;
    std::function<Move(int context, int choice)> move_of_;
    std::function<std::vector<MoveSequence>(const PruningAutomaton&, int length, std::size_t)> find_duplicates_;

    std::mutex mutex_;  // held while learning
    ForbiddenSequences forbidden_;
    PruningAutomaton automaton_;  // of the last tier learnt
    std::vector<Tier> tiers_;
    std::atomic<std::size_t> learnt_ = 0;  // so many tiers, and the estimate for the next, no longer change
};

}  // namespace psearch
