// What IDA* and branch and bound have in common: a traversal, its best solution, and what an iteration proves.
// Each adds its own thresholds and pruning.
#pragma once

#include "psearch/algorithms/deliberation.hpp"
#include "psearch/kernels/depth_first/traversal.hpp"

namespace psearch {

template <class S, class Heuristic>
class DepthFirstSearch : public Search, protected DepthFirstPolicy<S, Heuristic> {
  public:
    ResumePoint resume_point() const override {
        return {bounds_.lower(), true, std::min(traversal_.least_cut(), incumbent_.cost()),
                traversal_.remaining_tasks()};
    }
    NodeCounts counts() const override { return traversal_.counts(); }

  protected:
    using typename DepthFirstPolicy<S, Heuristic>::Node;

    explicit DepthFirstSearch(Resources resources) : traversal_(resources, *this) {}

    /// Collective. Turns to a new instance, whose first lower bound is at least the start's h.
    void reset(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup,
               TraversalOptions options) {
        options.visits_singly = deliberates_ = deliberates(space, setup);
        traversal_.reset(space, start, heuristic, options);
        const Cost lower = std::max(setup.from.lower_bound, traversal_.estimate_of_start());
        bounds_.reset(lower, setup.max_cost, greatest_cost<S>);
        incumbent_.reset(setup.max_cost);
    }

    /// Whether the algorithm can go on within the saved iteration. A higher lower bound has made its tasks obsolete.
    bool can_resume(const ResumePoint& from, Algorithm algorithm) const {
        return from.has_tasks_for(algorithm) && from.lower_bound == bounds_.lower();
    }

    /// Collective. Goes on with the present iteration. If it completes, no solution costs less than both the best that
    /// it found and the least f that it cut off. The best solution is recorded once the lower bound reaches its cost.
    TraversalSummary run_iteration(Budget& budget) {
        const TraversalSummary iteration = traversal_.run(budget, incumbent_);
        const Cost best = iteration.best_cost;
        if (iteration.complete) bounds_.raise_lower(std::min(iteration.least_cut, best), counts().expanded);
        if (bounds_.is_optimal(best))
            bounds_.record_solution(best, incumbent_.broadcast(traversal_.communicator(), best));
        return iteration;
    }

    // The rest is called from all threads.

    void offer_solution(Cost cost, const Path& moves) {
        if (incumbent_.offer(cost, moves) && bounds_.is_optimal(cost)) traversal_.halt();
    }

    /// Whether a `Deliberate` space's slow bound cuts the node off. It is interrupted once an optimal solution is
    /// known.
    bool is_cut_by_slow_bound(const Node& node, Cost threshold, DepthFirstWorker<S, Heuristic>& worker) {
        const auto interrupted = [this] {
            return incumbent_.limit() < bounds_.lower() || traversal_.budget().interrupts();
        };
        return deliberates_ && cut_by_slow_bound(traversal_.space(), node, threshold, worker, interrupted);
    }

    Traversal<S, Heuristic> traversal_;
    Incumbent<Path> incumbent_;
    bool deliberates_ = false;
};

}  // namespace psearch
