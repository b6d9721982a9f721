// What the two synthetic workloads have in common: a set of checked workers, and the supersteps that run them.
#pragma once

#include <deque>

#include "checked_worker.hpp"
#include "psearch/base/scoped_pointer.hpp"
#include "workload.hpp"

namespace psearch::simulation {

/// What the workers of a rank have in common.
struct WorkerContext {
    explicit WorkerContext(Resources its_resources) : resources(its_resources) {}

    Resources resources;
    SearchMonitor* monitor = nullptr;
    Superstep* superstep = nullptr;  // while one runs

    /// Gives the item's children.
    const std::vector<Item>& process(Item item) const {
        if (monitor->process(item)) superstep->halt();
        return monitor->tree().children[item];
    }
};

/// A `Worker` is made from a `Worker::Context`, which is or extends `WorkerContext`.
template <class Worker>
class SyntheticWorkload : public Workload, WorkerSet {
  public:
    explicit SyntheticWorkload(Resources resources) : context_(resources) {}

    void begin_search(SearchMonitor& monitor) override {
        context_.monitor = &monitor;
        workers_.clear();
        Worker& first = workers_.emplace_back(context_).inner;
        if (context_.resources.communicator.rank() == 0) first.add_root();
    }

    bool run_superstep(Budget& budget) override {
        Superstep superstep(*this, context_.resources.pool, context_.resources.communicator, budget);
        const ScopedPointer running(context_.superstep, superstep);
        return superstep.run();
    }

  protected:
    typename Worker::Context context_;

    void on_passive() override { fault_point(Site::on_passive); }

  private:
    int worker_count() const override { return static_cast<int>(workers_.size()); }
    SuperstepWorker& worker(int number) override { return workers_[number]; }
    void prepare_for_threads(int threads) override {
        fault_point(Site::prepare_for_threads);
        while (worker_count() < threads) workers_.emplace_back(context_);
    }

    std::deque<CheckedWorker<Worker>> workers_;
};

}  // namespace psearch::simulation
