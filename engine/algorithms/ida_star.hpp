// `ida` (Korf 1985) and `dfbnb`: iterations of a depth-first search of the nodes whose f is within a threshold.
//
// `ida` raises the threshold to the least f that it cut off, so the first solution is optimal. `dfbnb` doubles it,
// skips states that it has reached as cheaply before, and lowers it below each solution until the iteration ends.
// Busy threads split off subtrees when another thread, or for `ida` another rank, has none.
#pragma once

#include <memory>

#include "psearch/algorithms/lookahead.hpp"
#include "psearch/heuristics/goal_layers.hpp"
#include "psearch/kernels/depth_first_stack.hpp"
#include "psearch/kernels/task_pool.hpp"
#include "psearch/kernels/visited_table.hpp"
#include "psearch/parallel/superstep.hpp"

namespace psearch {

template <class S, class Heuristic>
class DepthFirst final : public Search, Workforce {
    using State = typename S::State;
    using Move = typename S::Move;
    using Node = DepthFirstNode<S, typename Heuristic::Memo>;
    using Table = VisitedTable<State, BareCost<S>>;

  public:
    explicit DepthFirst(Resources resources)
        : resources_(resources), visited_(resources.memory, resources.crew.size()) {
        divers_.push_back(std::make_unique<Diver>(*this));
    }

    /// The perimeter may be null. It must not grow during `advance`.
    void start(const S& space, const State& start, const Heuristic& heuristic, const GoalLayers* perimeter,
               const Plan& plan) {
        space_ = &space;
        heuristic_ = heuristic;
        perimeter_ = perimeter;
        plan_ = plan;
        branch_and_bound_ = plan.algorithm == Algorithm::dfbnb;
        root_ = {start, {}, heuristic.start(start), 0, {}, 0};
        bound = plan.from->bound;
        begun_ = false;
        best_ = infinite;
        counts = {};
        expanded_in_proof = 0;
        team_expanded_ = 0;
        step_ = 0;
        for (const auto& diver : divers_) diver->counts = {};
        begin_iteration(bound);
        // Move pruning could remove the one path to a state that a visited table has left.
        if (plan.from->mid_iteration && (branch_and_bound_ || plan.from->pruned_threshold == 0)) {
            threshold_ = std::max(bound, std::min(plan.from->pruned_threshold, plan.limit));
            pool_.tasks() = plan.from->tasks;
            least_cut_ = plan.from->least_cut;
        }
    }

    Verdict advance(Budget& budget) override {
        if (!std::exchange(begun_, true)) {
            // Ranks may differ in what they could afford, so they agree on the start's estimate.
            const Cost estimate = plan_.team->most(heuristic_.value(root_.memo));
            if (estimate > bound) begin_iteration(bound = estimate);
        }
        while (bound <= plan_.limit && bound < infinite) {
            if (bound > greatest_cost<S>) return Verdict::out_of_range;
            const bool complete = run_round(budget);
            const Tally tally = plan_.team->combine(Tally{best_, least_cut_, counts.expanded}, Tally::merge);
            if (complete) {
                expanded_in_proof = counts.expanded;
                team_expanded_ = tally.expanded;
                step_ = std::min(tally.least_cut, tally.best) - bound;
                bound += step_;
            }
            if (tally.best < infinite && tally.best <= bound) {
                bound = tally.best;
                if (!plan_.team->alone()) path = plan_.team->pick(best_ == tally.best ? path : Path());
                return Verdict::solved;
            }
            if (!complete) return Verdict::open;
            const Cost doubled = std::min({2 * threshold_, plan_.limit, greatest_cost<S>});
            plan_.team->guard([&] { begin_iteration(branch_and_bound_ ? std::max(bound, doubled) : bound); });
        }
        return Verdict::exhausted;
    }

    Checkpoint checkpoint() const override {
        Checkpoint saved{bound, true, std::min(least_cut_, best_), pool_.tasks(),
                         branch_and_bound_ ? std::max(threshold_.load(), 1) : 0};
        for (const auto& diver : divers_) diver->dive.list(saved.tasks);
        return saved;
    }

  private:
    struct Tally {
        Cost best;
        Cost least_cut;
        std::uint64_t expanded;

        static Tally merge(const Tally& a, const Tally& b) {
            return {std::min(a.best, b.best), std::min(a.least_cut, b.least_cut), a.expanded + b.expanded};
        }
    };

    class Diver;

    void begin_iteration(Cost threshold) {
        threshold_.store(threshold, std::memory_order_relaxed);
        least_cut_ = infinite;
        plan_lookahead(threshold);
        if constexpr (Pruned<S>) {
            const std::uint64_t affordable = resources_.memory.limit() / 16;
            root_.trail = space_->trail(root_.state, std::min(std::max(plan_.effort, team_expanded_), affordable));
        }
        if (branch_and_bound_) visited_.clear();
        for (const auto& diver : divers_) diver->dive.abandon();
        pool_.tasks().assign(plan_.team->rank() == 0 ? 1 : 0, Path());
    }

    /// The next threshold is taken to be as far above this one as this is above the last.
    void plan_lookahead(Cost threshold) {
        const bool suits = !Weighted<S> && !branch_and_bound_ && !deliberates(*space_, plan_);
        const Cost reach = std::min({threshold + (suits ? step_ : 0), plan_.limit, best_ - 1, most_moves});
        reach_.store(reach, std::memory_order_relaxed);
        if (!suits) return;
        for (const auto& diver : divers_) lookahead_ += std::exchange(diver->lookahead, {});
        lookahead_ = reach > threshold ? lookahead_.next() : Lookahead();
    }

    bool run_round(Budget& budget) {
        Round round(resources_.crew, *plan_.team, budget);
        round_ = &round;
        pool_.begin_round(*plan_.team);
        for (const auto& diver : divers_) diver->begin_round();
        const bool complete = round.run(*this);
        counts = {};
        for (const auto& diver : divers_) {
            counts += diver->counts;
            least_cut_ = std::min(least_cut_, diver->least_cut);
        }
        if (branch_and_bound_) stored = visited_.size();
        return complete;
    }

    Worker& worker(int number) override { return *divers_[number]; }

    void go_parallel() override {
        if (branch_and_bound_) visited_.split();
        while (std::ssize(divers_) < resources_.crew.size()) divers_.push_back(std::make_unique<Diver>(*this));
    }

    void found(Cost cost, const Path& moves) {
        const std::lock_guard held(best_mutex_);
        if (cost >= best_) return;
        best_ = cost;
        path = moves;
        for (auto* limit : {&threshold_, &reach_}) limit->store(std::min(limit->load(), cost - 1));
        if (cost <= bound) round_->halt();
    }

    Resources resources_;
    std::vector<std::unique_ptr<Diver>> divers_;
    TaskPool pool_;
    Table visited_;

    const S* space_ = nullptr;
    Heuristic heuristic_;
    const GoalLayers* perimeter_ = nullptr;
    Plan plan_;
    bool branch_and_bound_ = false;
    bool begun_ = false;
    Node root_{};

    Round* round_ = nullptr;
    std::atomic<Cost> threshold_ = 0;
    std::atomic<Cost> reach_ = 0;  // the threshold within the look-ahead
    Lookahead lookahead_;
    Cost step_ = 0;
    Cost least_cut_ = infinite;
    std::uint64_t team_expanded_ = 0;  // in the completed iterations
    alignas(64) std::atomic<int> diving_ = 0;
    std::mutex best_mutex_;
    Cost best_ = infinite;
};

}  // namespace psearch

#include "psearch/kernels/depth_first_worker.hpp"
