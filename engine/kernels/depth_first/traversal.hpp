// A depth-first traversal of the tree below the start, on threads and ranks. It knows no algorithm: a
// `DepthFirstPolicy` supplies the threshold, the goal test and any further pruning.
//
// It can be cut short and continued. What is left is a list of tasks, each the path to a subtree that nobody has begun.
#pragma once

#include <memory>
#include <vector>

#include "psearch/base/scoped_pointer.hpp"
#include "psearch/kernels/depth_first/worker.hpp"
#include "psearch/kernels/incumbent.hpp"

namespace psearch {

/// How far a traversal has got, over all ranks.
struct TraversalSummary {
    bool complete = false;
    Cost least_cut = infinite;   // the least f that was above the threshold
    Cost best_cost = infinite;   // of the solutions that were found
    std::uint64_t expanded = 0;  // since `reset`

    static TraversalSummary merge(const TraversalSummary& a, const TraversalSummary& b) {
        return {a.complete, std::min(a.least_cut, b.least_cut), std::min(a.best_cost, b.best_cost),
                a.expanded + b.expanded};
    }
};

template <class S, class Heuristic>
class Traversal final : WorkerSet {
  public:
    Traversal(Resources resources, DepthFirstPolicy<S, Heuristic>& policy) : shared_{resources, policy} {
        add_worker();
    }

    /// Prepares for the traversals of a new search.
    void reset(const S& space, const typename S::State& start, const Heuristic& heuristic, TraversalOptions options) {
        shared_.space = &space;
        shared_.heuristic = heuristic;
        shared_.options = options;
        shared_.root = {start, {}, heuristic.start(start), 0, {}, 0};
        for (const auto& worker : workers_) worker->counts = {};
    }

    /// Collective. The start's h. Ranks may differ in the heuristic that they could afford, so it is their greatest.
    Cost estimate_of_start() const { return communicator().max(shared_.heuristic.value(shared_.root.memo)); }

    /// Lets a `Pruned` space choose its pruning for the next traversal, given the expansions so far.
    void choose_move_pruning([[maybe_unused]] std::uint64_t effort) {
        if constexpr (Pruned<S>) {
            const std::uint64_t affordable = shared_.resources.memory.limit() / 16;  // it may use a byte for each
            shared_.root.trail = shared_.space->trail(shared_.root.state, std::min(effort, affordable));
        }
    }

    /// Begins a traversal of the whole tree.
    void begin() { resume(std::vector<Path>(communicator().rank() == 0 ? 1 : 0), infinite); }
    /// Begins a traversal of what an earlier one has left.
    void resume(std::vector<Path> tasks, Cost least_cut) {
        for (const auto& worker : workers_) {
            worker->stack.clear();
            worker->tasks.clear();
            worker->least_cut = least_cut;
        }
        workers_[0]->tasks.push(std::move(tasks));
    }

    /// Collective. Goes on until the traversal is complete, the budget ends or `halt` is called.
    /// `incumbent` is where the policy keeps its solutions.
    TraversalSummary run(Budget& budget, const Incumbent<Path>& incumbent) {
        shared_.rank_stealing.begin_superstep(communicator());
        Superstep superstep(*this, shared_.resources.pool, communicator(), budget);
        const ScopedPointer running(shared_.superstep, superstep);
        const bool complete = superstep.run();
        const TraversalSummary mine{complete, least_cut(), incumbent.cost(), counts().expanded};
        return communicator().all_reduce(mine, TraversalSummary::merge);
    }

    // For the policy, while the traversal runs.
    void halt() { shared_.superstep->halt(); }
    const Budget& budget() const { return shared_.superstep->budget(); }
    bool is_parallel() const { return shared_.superstep->parallel(); }
    const S& space() const { return *shared_.space; }

    // Of this rank.
    std::vector<Path> remaining_tasks() const {
        std::vector<Path> tasks;
        for (const auto& worker : workers_) worker->tasks.copy_to(tasks);
        for (const auto& worker : workers_) worker->stack.copy_to(tasks);
        return tasks;
    }
    Cost least_cut() const {
        Cost least = infinite;
        for (const auto& worker : workers_) least = std::min(least, worker->least_cut);
        return least;
    }
    NodeCounts counts() const {
        NodeCounts sum;
        for (const auto& worker : workers_) sum += worker->counts;
        return sum;
    }
    Communicator& communicator() const { return shared_.resources.communicator; }

  private:
    void add_worker() { workers_.push_back(std::make_unique<DepthFirstWorker<S, Heuristic>>(shared_, worker_count())); }

    int worker_count() const override { return static_cast<int>(workers_.size()); }
    SuperstepWorker& worker(int number) override { return *workers_[number]; }
    void prepare_for_threads(int threads) override {
        shared_.policy.prepare_for_threads(threads);
        while (worker_count() < threads) add_worker();
    }
    void on_passive() override {
        if (shared_.options.spans_ranks) shared_.rank_stealing.request_work();
    }

    DepthFirstShared<S, Heuristic> shared_;
    std::vector<std::unique_ptr<DepthFirstWorker<S, Heuristic>>> workers_;
};

}  // namespace psearch
