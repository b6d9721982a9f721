// Owns the shared heuristics of one space. It records the work of their searches, asks the cost model what is worth
// buying, and buys it once the scheduler has paused the searches.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "psearch/solver/cost/table_levels.hpp"

namespace psearch {

/// Stronger heuristics: a level of tables, a radius of the perimeter, or by default neither.
struct Upgrade {
    int table_level = no_tables;
    Cost radius = 0;

    explicit operator bool() const { return table_level != no_tables || radius != 0; }
};

class HeuristicManager {
  public:
    HeuristicManager(SolverContext& context, std::unique_ptr<SharedHeuristics> heuristics);

    // From any thread. Where an upgrade becomes due, they raise `SolverContext::pause`.

    const SharedHeuristics& heuristics() const { return *heuristics_; }
    /// The expansions of all instances so far.
    std::uint64_t effort() const { return effort_.load(std::memory_order_relaxed); }
    void record(const WorkRecord& work);
    /// Makes the tables of --heuristic due, unless they are there or known not to fit. Says whether it did.
    bool request_named_tables();
    Upgrade due_upgrade();

    // While no search of this rank runs.

    /// Buys it, and nothing is due any more. A search that uses the old tables must have ended. What does not fit is
    /// not asked for again.
    void upgrade(Upgrade upgrade);
    /// This level and those above it do not fit.
    void rule_out(int level) { levels_that_may_fit_ = std::min(levels_that_may_fit_, level); }
    void drop_tables() { heuristics_->table_level = no_tables; }

  private:
    Upgrade choose_upgrade() const;
    void grow_perimeter(Cost radius);

    SolverContext& context_;
    std::unique_ptr<SharedHeuristics> heuristics_;
    TableLevels tables_;
    int levels_that_may_fit_;
    bool perimeter_may_grow_;
    std::atomic<std::uint64_t> effort_ = 0;

    std::mutex mutex_;  // guards all below
    WorkRecord since_purchase_;
    std::uint64_t long_finished_ = 0;
    Work next_review_;
    Upgrade due_;
};

}  // namespace psearch
