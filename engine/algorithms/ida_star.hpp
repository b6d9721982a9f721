// IDA* (Korf 1985), with work stealing between threads and ranks.
//
// Order      Iterations of a depth-first search. The threshold of each is the lower bound proved so far.
// Pruning    A node whose f = g + h is above the threshold, and the moves that the space's move pruning leaves out.
// Stopping   At the first solution that costs no more than the threshold, from any thread.
//
// Why that is optimal. An iteration that ends with no solution has cut off some node of an optimal path, whose f is at
// most the optimum. So the least f that it cut off is a lower bound, and that is the next threshold.
//
// Two things save work and change no answer. Near the goal a perimeter gives exact distances, and an iteration looks
// ahead to the next threshold (lookahead.hpp). A solution found there waits until the lower bound reaches its cost.
#pragma once

#include "psearch/algorithms/depth_first_search.hpp"
#include "psearch/algorithms/lookahead.hpp"
#include "psearch/heuristics/typed_perimeter.hpp"

namespace psearch {

template <class S, class Heuristic>
class IdaStar final : public DepthFirstSearch<S, Heuristic> {
    using Base = DepthFirstSearch<S, Heuristic>;
    using Base::bounds_, Base::deliberates_, Base::incumbent_, Base::traversal_;
    using typename Base::Node;

  public:
    explicit IdaStar(Resources resources) : Base(resources) {}

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup) {
        const ResumePoint& from = setup.from;
        perimeter_ = setup.perimeter;
        effort_ = setup.effort;
        Base::reset(space, start, heuristic, setup, {.prunes_moves = true, .spans_ranks = true});
        begin_iteration(0, 0);
        if (Base::can_resume(from, Algorithm::ida)) traversal_.resume(from.tasks, from.least_cut);
    }

    Verdict advance(Budget& budget) override {
        while (bounds_.verdict() == Verdict::undecided) {
            const Cost last_threshold = bounds_.lower();
            const TraversalSummary iteration = Base::run_iteration(budget);
            if (!iteration.complete || bounds_.verdict() == Verdict::solved) break;
            begin_iteration(bounds_.lower() - last_threshold, iteration.expanded);
        }
        return bounds_.verdict();
    }

    std::uint64_t stored_states() const override { return 0; }

  private:
    /// The threshold has risen by `rise`, and the look-ahead expects it to do so again.
    void begin_iteration(Cost rise, std::uint64_t expanded) {
        next_threshold_ = std::min({bounds_.lower() + rise, incumbent_.limit(), most_moves});
        const bool looks_ahead = !Weighted<S> && !deliberates_ && next_threshold_ > bounds_.lower();
        if (looks_ahead) {
            lookahead_.choose_zone();
        } else {
            lookahead_.switch_off();
        }
        traversal_.choose_move_pruning(std::max(effort_, expanded));
        traversal_.begin();
    }

    void prepare_for_threads(int threads) override { lookahead_.prepare_for_threads(threads); }

    // The rest is called from all threads.

    Cost threshold() const { return std::min(bounds_.lower(), incumbent_.limit()); }

    /// Costs are units wherever there is a look-ahead, so all nodes of a block share this one's g.
    Cost threshold_below(const Node& node) const override {
        return lookahead_.covers(bounds_.lower() - node.g) ? std::min(next_threshold_, incumbent_.limit())
                                                           : threshold();
    }

    void visit(std::span<const Node> block, DepthFirstWorker<S, Heuristic>& worker) override {
        const auto found = [&](Cost cost, const Path& moves) { Base::offer_solution(cost, moves); };
        if constexpr (TwoEnded<S>) {
            // Not `<=`: a node outside would then be cut off at the threshold plus 1. Where all solutions have one
            // parity, as in sliding puzzles, the iteration with that threshold would be wasted.
            if (perimeter_ != nullptr && threshold() - block.front().g < perimeter_->radius()) {
                return finish_in_perimeter<S>(*perimeter_, block, threshold_below(block.front()), worker, found);
            }
        }
        worker.find_goals(block, found);
        if (Base::is_cut_by_slow_bound(block.front(), threshold(), worker)) return;
        lookahead_.count(worker.number, bounds_.lower() - block.front().g, block.size());
        worker.generate_children(block);
    }

    Lookahead lookahead_;
    Cost next_threshold_ = 0;
    const Perimeter* perimeter_ = nullptr;
    std::uint64_t effort_ = 0;
};

template <>
struct Registration<Algorithm::ida> {
    static constexpr AlgorithmTraits traits{.name = "ida", .stores_states = false, .exhausts_finite_spaces = false};

    template <class S, class Heuristic>
    using Type = IdaStar<S, Heuristic>;
};

}  // namespace psearch
