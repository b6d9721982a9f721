// One rank's part in searches of the item tree. Like the engine's kernels, it is used again after a failure.
#pragma once

#include <memory>

#include "psearch/kernels/resources.hpp"
#include "psearch/parallel/budget.hpp"
#include "search_monitor.hpp"

namespace psearch::simulation {

class Workload {
  public:
    virtual ~Workload() = default;

    /// Drops what the last search left, and gives the root to one of the ranks.
    virtual void begin_search(SearchMonitor& monitor) = 0;
    /// Collective. True if the search is complete.
    virtual bool run_superstep(Budget& budget) = 0;
};

// Synthetic workers, in which each callback can fail.
std::unique_ptr<Workload> make_hash_distributed_workload(Resources resources);
std::unique_ptr<Workload> make_task_stealing_workload(Resources resources);

// The engine's own kernels.
std::unique_ptr<Workload> make_frontier_workload(Resources resources);
std::unique_ptr<Workload> make_traversal_workload(Resources resources);

}  // namespace psearch::simulation
