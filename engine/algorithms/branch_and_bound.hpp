// Depth-first branch and bound, with a visited table. Its threads steal work; other ranks do not, as the table is
// local.
//
// Order      Iterations of a depth-first search. The threshold doubles from one to the next, which gives the first
//            upper bound that a space with cycles or no end needs.
// Pruning    A node whose f = g + h is above the threshold, or no less than the best solution's cost. A state that
//            this iteration has reached as cheaply before.
// Stopping   When an iteration that has found a solution is complete, or a solution costs just the lower bound.
//
// Why that is optimal. A complete iteration has either found an optimal solution, or has cut off some node of an
// optimal path, whose f is at most the optimum. So the lesser of the best cost and the least f that it cut off is a
// lower bound. A space's move pruning is not used: together with the table, it could remove both of two equal paths.
#pragma once

#include "psearch/algorithms/deliberation.hpp"
#include "psearch/kernels/depth_first/traversal.hpp"
#include "psearch/kernels/visited_table.hpp"

namespace psearch {

template <class S, class Heuristic>
class BranchAndBound final : public Search, DepthFirstPolicy<S, Heuristic> {
    using typename DepthFirstPolicy<S, Heuristic>::Node;
    using Visited = VisitedTable<typename S::State, CostEntry<S>>;

  public:
    explicit BranchAndBound(Resources resources)
        : memory_(resources.memory), traversal_(resources, *this), visited_(memory_, resources.pool.concurrency()) {
        scratch_.emplace_back(memory_);
    }

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup) {
        const ResumePoint& from = setup.from;
        deliberates_ = deliberates(space, setup);
        traversal_.reset(space, start, heuristic, {.visits_singly = deliberates_});
        bounds_.reset(std::max(from.lower_bound, traversal_.estimate_of_start()), setup.max_cost, greatest_cost<S>);
        incumbent_.reset(setup.max_cost);
        const bool resumes = from.has_tasks_for(Algorithm::dfbnb) && from.lower_bound == bounds_.lower();
        begin_iteration(resumes ? from.dfbnb_threshold : 0);
        if (resumes) traversal_.resume(from.tasks, from.least_cut);
    }

    Verdict advance(Budget& budget) override {
        while (bounds_.verdict() == Verdict::undecided) {
            const TraversalSummary iteration = traversal_.run(budget, incumbent_);
            const Cost best = iteration.best_cost;
            if (iteration.complete) bounds_.raise_lower(std::min(iteration.least_cut, best), counts().expanded);
            if (bounds_.is_optimal(best)) {
                bounds_.record_solution(best, incumbent_.broadcast(traversal_.communicator(), best));
            } else if (iteration.complete) {
                begin_iteration(std::min(2 * threshold(), greatest_cost<S>));
            } else {
                break;
            }
        }
        return bounds_.verdict();
    }

    ResumePoint resume_point() const override {
        return {bounds_.lower(), true, std::min(traversal_.least_cut(), incumbent_.cost()),
                traversal_.remaining_tasks(), std::max(threshold(), 1)};
    }
    NodeCounts counts() const override { return traversal_.counts(); }
    std::uint64_t stored_states() const override { return std::max(most_stored_, visited_.size()); }

  private:
    void begin_iteration(Cost threshold) {
        iteration_threshold_ = std::max(threshold, bounds_.lower());
        most_stored_ = counts().expanded == 0 ? 0 : stored_states();
        visited_.clear();
        traversal_.begin();
    }

    void prepare_for_threads(int threads) override {
        visited_.split();
        while (std::ssize(scratch_) < threads) scratch_.emplace_back(memory_);
    }

    // The rest is called from all threads.

    Cost threshold() const { return std::min(iteration_threshold_, incumbent_.limit()); }
    Cost threshold_below(const Node& /*node*/) const override { return threshold(); }

    void visit(std::span<const Node> block, DepthFirstWorker<S, Heuristic>& worker) override {
        worker.find_goals(block, [&](Cost cost, const Path& moves) {
            if (incumbent_.offer(cost, moves) && bounds_.is_optimal(cost)) traversal_.halt();
        });
        const auto interrupted = [this] { return threshold() < bounds_.lower() || traversal_.budget().interrupts(); };
        if (deliberates_ && cut_by_slow_bound(traversal_.space(), block.front(), threshold(), worker, interrupted))
            return;
        visited_.keep_cheaper(worker.generate_children(block), scratch_[worker.number], traversal_.is_parallel());
    }

    Memory& memory_;
    Traversal<S, Heuristic> traversal_;
    Incumbent<Path> incumbent_;
    Visited visited_;
    std::vector<typename Visited::Scratch> scratch_;  // by thread
    Cost iteration_threshold_ = 0;
    std::size_t most_stored_ = 0;  // in the completed iterations
    bool deliberates_ = false;
};

template <>
struct Registration<Algorithm::dfbnb> {
    static constexpr AlgorithmTraits traits{.name = "dfbnb", .exhausts_finite_spaces = false};

    template <class S, class Heuristic>
    using Type = BranchAndBound<S, Heuristic>;
};

}  // namespace psearch
