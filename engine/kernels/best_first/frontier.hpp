// The open and closed nodes of a best-first search, spread over threads and ranks. It expands one *layer* at a time:
// all open nodes up to a given priority, with those of their descendants that are within it too.
//
// Each state belongs to one rank, chosen by its hash, and a child is sent to its owner. A rank has one visited table,
// and an open list for each thread. A cheaper path to a state opens it again. The frontier knows no algorithm: a
// `BestFirstPolicy` supplies the priorities, the pruning and the goal test.
#pragma once

#include <memory>
#include <vector>

#include "psearch/base/scoped_pointer.hpp"
#include "psearch/kernels/best_first/worker.hpp"

namespace psearch {

/// What decides the next layer. It covers one rank, or after a reduction with `merge` all ranks.
struct LayerSummary {
    Cost least_priority = infinite;  // of the open nodes
    Cost best_cost = infinite;       // of the solutions that were found
    std::uint64_t open_nodes = 0;

    static LayerSummary merge(const LayerSummary& a, const LayerSummary& b) {
        return {std::min(a.least_priority, b.least_priority), std::min(a.best_cost, b.best_cost),
                a.open_nodes + b.open_nodes};
    }
};

template <class S, class Memo>
class Frontier final : WorkerSet {
    using State = typename S::State;

  public:
    using Policy = BestFirstPolicy<S, Memo>;
    using Node = typename Policy::Node;

    Frontier(Resources resources, Policy& policy) : shared_(resources, policy) { add_worker(); }

    /// Empties it, and gives the root to the policy on the rank that owns it.
    void reset(const S& space, const State& root, const Memo& memo, FrontierOptions options) {
        shared_.space = &space;
        shared_.options = options;
        shared_.layer = 0;
        shared_.visited.clear();
        for (const auto& worker : workers_) worker->reset();
        if (owner(root) == communicator().rank()) workers_[0]->add_root({root, memo, 0, {}});
    }

    /// Collective. Expands the layer. False if that was cut short, by the budget or by `halt`; the nodes that are left
    /// stay open.
    bool expand_layer(Cost priority, Budget& budget) {
        shared_.layer = priority;
        Superstep superstep(*this, shared_.resources.pool, communicator(), budget);
        const ScopedPointer running(shared_.superstep, superstep);
        return superstep.run();
    }

    /// This rank's part, given the cost of its incumbent.
    LayerSummary local_summary(Cost best_cost) const {
        LayerSummary summary{.best_cost = best_cost};
        for (const auto& worker : workers_) {
            summary = LayerSummary::merge(summary,
                                          {worker->open_list().least_priority(), infinite, worker->open_list().size()});
        }
        return summary;
    }
    /// Collective. The same over all ranks.
    LayerSummary summary(Cost best_cost) const {
        return communicator().all_reduce(local_summary(best_cost), LayerSummary::merge);
    }

    // For the policy, while a layer is expanded.
    Cost layer() const { return shared_.layer; }
    const Budget& budget() const { return shared_.superstep->budget(); }
    /// Ends the layer early, on all ranks. Between layers it does nothing.
    void halt() {
        if (shared_.superstep != nullptr) shared_.superstep->halt();
    }

    /// Of this rank.
    NodeCounts counts() const {
        NodeCounts sum;
        for (const auto& worker : workers_) sum += worker->counts();
        return sum;
    }
    auto& visited() { return shared_.visited; }
    const auto& visited() const { return shared_.visited; }
    const S& space() const { return *shared_.space; }
    Communicator& communicator() const { return shared_.resources.communicator; }
    int owner(const State& state) const {
        return communicator().alone() ? 0 : owner_of(space(), state, communicator().size());
    }

  private:
    void add_worker() { workers_.push_back(std::make_unique<BestFirstWorker<S, Memo>>(shared_)); }

    int worker_count() const override { return static_cast<int>(workers_.size()); }
    SuperstepWorker& worker(int number) override { return *workers_[number]; }
    void prepare_for_threads(int threads) override {
        shared_.visited.split();
        while (worker_count() < threads) add_worker();
    }

    BestFirstShared<S, Memo> shared_;
    std::vector<std::unique_ptr<BestFirstWorker<S, Memo>>> workers_;
};

}  // namespace psearch
