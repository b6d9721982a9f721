// What all the searches of one rank have in common.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "psearch/heuristics/tables/table_store.hpp"
#include "psearch/solver/method.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch {

class HeuristicManager;

/// Safe to share between threads.
class SolverContext {
  public:
    /// Throws UsageError for settings that the domain cannot support.
    SolverContext(const Puzzle& its_puzzle, Settings its_settings);
    ~SolverContext();

    Resources resources(Communicator& communicator) { return {memory, pool, communicator}; }

    /// The manager of the tables and perimeter of a problem's space. Null if the space was made for this instance.
    HeuristicManager* heuristics_for(const Problem& problem);
    std::vector<HeuristicManager*> all_heuristics();

    /// How many instances are likely to come after those that are being searched.
    std::uint64_t instances_to_come() const;

    void add_activity(const Activity& more);
    Activity activity() const;

    const Puzzle& puzzle;
    const Settings settings;
    const Method method;
    Memory memory;
    ThreadPool pool;
    Communicator this_rank_alone;
    TableStore table_store;

    /// Makes every search return soon: for an upgrade of the heuristics, a failure or an interrupt.
    std::atomic<bool> pause = false;
    std::atomic<std::int64_t> unfinished = 0;  // instances that were submitted, less those that meters have counted
    std::atomic<std::uint64_t> foreseen = 0;   // see `Solver::foresee`

  private:
    mutable std::mutex mutex_;                                             // guards all below
    std::map<const void*, std::unique_ptr<HeuristicManager>> heuristics_;  // by space
    Activity activity_;
};

}  // namespace psearch
