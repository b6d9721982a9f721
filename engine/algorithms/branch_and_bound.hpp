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

#include "psearch/algorithms/depth_first_search.hpp"
#include "psearch/kernels/visited_table.hpp"

namespace psearch {

template <class S, class Heuristic>
class BranchAndBound final : public DepthFirstSearch<S, Heuristic> {
    using Base = DepthFirstSearch<S, Heuristic>;
    using Base::bounds_, Base::incumbent_, Base::traversal_;
    using typename Base::Node;
    using Visited = VisitedTable<typename S::State, CostEntry<S>>;

  public:
    explicit BranchAndBound(Resources resources)
        : Base(resources), memory_(resources.memory), visited_(memory_, resources.pool.concurrency()) {
        scratch_.emplace_back(memory_);
    }

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup) {
        const ResumePoint& from = setup.from;
        Base::reset(space, start, heuristic, setup, {});
        most_stored_ = 0;
        const bool resumes = Base::can_resume(from, Algorithm::dfbnb);
        begin_iteration(resumes ? from.dfbnb_threshold : 0);
        if (resumes) traversal_.resume(from.tasks, from.least_cut);
    }

    Verdict advance(Budget& budget) override {
        while (bounds_.verdict() == Verdict::undecided) {
            const TraversalSummary iteration = Base::run_iteration(budget);
            if (!iteration.complete || bounds_.verdict() == Verdict::solved) break;
            most_stored_ = stored_states();
            begin_iteration(std::min(2 * threshold(), greatest_cost<S>));
        }
        return bounds_.verdict();
    }

    ResumePoint resume_point() const override {
        ResumePoint point = Base::resume_point();
        point.dfbnb_threshold = std::max(threshold(), 1);  // 0 would mark the tasks as those of `ida`
        return point;
    }
    std::uint64_t stored_states() const override { return std::max(most_stored_, visited_.size()); }

  private:
    void begin_iteration(Cost threshold) {
        iteration_threshold_ = std::max(threshold, bounds_.lower());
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
        worker.find_goals(block, [&](Cost cost, const Path& moves) { Base::offer_solution(cost, moves); });
        if (Base::is_cut_by_slow_bound(block.front(), threshold(), worker)) return;
        visited_.keep_cheaper(worker.generate_children(block), scratch_[worker.number], traversal_.is_parallel());
    }

    Memory& memory_;
    Visited visited_;
    std::vector<typename Visited::Scratch> scratch_;  // by thread
    Cost iteration_threshold_ = 0;
    std::size_t most_stored_ = 0;  // in the completed iterations
};

template <>
struct Registration<Algorithm::dfbnb> {
    static constexpr AlgorithmTraits traits{.name = "dfbnb", .exhausts_finite_spaces = false};

    template <class S, class Heuristic>
    using Type = BranchAndBound<S, Heuristic>;
};

}  // namespace psearch
