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

#include "psearch/algorithms/deliberation.hpp"
#include "psearch/algorithms/lookahead.hpp"
#include "psearch/heuristics/typed_perimeter.hpp"
#include "psearch/kernels/depth_first/traversal.hpp"

namespace psearch {

template <class S, class Heuristic>
class IdaStar final : public Search, DepthFirstPolicy<S, Heuristic> {
    using typename DepthFirstPolicy<S, Heuristic>::Node;

  public:
    explicit IdaStar(Resources resources) : traversal_(resources, *this) {}

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup) {
        const ResumePoint& from = setup.from;
        perimeter_ = setup.perimeter;
        effort_ = setup.effort;
        deliberates_ = deliberates(space, setup);
        traversal_.reset(space, start, heuristic,
                         {.prunes_moves = true, .spans_ranks = true, .visits_singly = deliberates_});
        bounds_.reset(std::max(from.lower_bound, traversal_.estimate_of_start()), setup.max_cost, greatest_cost<S>);
        incumbent_.reset(setup.max_cost);
        begin_iteration(0, 0);
        if (from.has_tasks_for(Algorithm::ida) && from.lower_bound == bounds_.lower()) {
            traversal_.resume(from.tasks, from.least_cut);
        }
    }

    Verdict advance(Budget& budget) override {
        while (bounds_.verdict() == Verdict::undecided) {
            const Cost last_threshold = bounds_.lower();
            const TraversalSummary iteration = traversal_.run(budget, incumbent_);
            const Cost best = iteration.best_cost;
            if (iteration.complete) bounds_.raise_lower(std::min(iteration.least_cut, best), counts().expanded);
            if (bounds_.is_optimal(best)) {
                bounds_.record_solution(best, incumbent_.broadcast(traversal_.communicator(), best));
            } else if (iteration.complete) {
                begin_iteration(bounds_.lower() - last_threshold, iteration.expanded);
            } else {
                break;
            }
        }
        return bounds_.verdict();
    }

    ResumePoint resume_point() const override {
        return {bounds_.lower(), true, std::min(traversal_.least_cut(), incumbent_.cost()),
                traversal_.remaining_tasks()};
    }
    NodeCounts counts() const override { return traversal_.counts(); }
    std::uint64_t stored_states() const override { return 0; }

  private:
    /// The threshold has risen by `rise`, and the look-ahead expects it to do so again.
    void begin_iteration(Cost rise, std::uint64_t expanded) {
        next_threshold_ = std::min({bounds_.lower() + rise, incumbent_.limit(), most_moves});
        const bool looks_ahead = !Weighted<S> && !deliberates_ && next_threshold_ > bounds_.lower();
        looks_ahead ? lookahead_.choose_zone() : lookahead_.switch_off();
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
        const auto found = [&](Cost cost, const Path& moves) {
            if (incumbent_.offer(cost, moves) && bounds_.is_optimal(cost)) traversal_.halt();
        };
        if constexpr (TwoEnded<S>) {
            // Not `<=`: a node outside would then be cut off at the threshold plus 1. Where all solutions have one
            // parity, as in sliding puzzles, the iteration with that threshold would be wasted.
            if (perimeter_ != nullptr && threshold() - block.front().g < perimeter_->radius()) {
                return finish_in_perimeter<S>(*perimeter_, block, threshold_below(block.front()), worker, found);
            }
        }
        worker.find_goals(block, found);
        const auto interrupted = [this] { return threshold() < bounds_.lower() || traversal_.budget().interrupts(); };
        if (deliberates_ && cut_by_slow_bound(traversal_.space(), block.front(), threshold(), worker, interrupted))
            return;
        lookahead_.count(worker.number, bounds_.lower() - block.front().g, block.size());
        worker.generate_children(block);
    }

    Traversal<S, Heuristic> traversal_;
    Incumbent<Path> incumbent_;
    Lookahead lookahead_;
    Cost next_threshold_ = 0;
    const Perimeter* perimeter_ = nullptr;
    std::uint64_t effort_ = 0;
    bool deliberates_ = false;
};

template <>
struct Registration<Algorithm::ida> {
    static constexpr AlgorithmTraits traits{.name = "ida", .stores_states = false, .exhausts_finite_spaces = false};

    template <class S, class Heuristic>
    using Type = IdaStar<S, Heuristic>;
};

}  // namespace psearch
