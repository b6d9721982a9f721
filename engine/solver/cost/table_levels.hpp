// The levels of pattern databases that one space offers: what each would cost now, and how to get it.
#pragma once

#include <string>

#include "psearch/solver/context.hpp"
#include "psearch/solver/cost/cost_model.hpp"

namespace psearch {

class TableLevels {
  public:
    TableLevels(SolverContext& context, SharedHeuristics& heuristics) : context_(context), heuristics_(heuristics) {}

    bool is_cached(int level) const;
    TableCost cost_of(int level) const { return estimate(level).cost; }
    /// The highest level that fits in memory, or `no_tables`.
    int highest_that_fits() const;

    /// Loads or builds a level, and puts it to use, unless the run is stopped first. False if it does not fit.
    bool install(int level) const;
    /// Puts a level into the cache. False if the run was stopped. Throws std::runtime_error, with the cause, if it fits
    /// neither there nor in memory.
    bool fill_cache(int level) const;

  private:
    struct LevelEstimate {
        TableCost cost;
        std::size_t bytes_to_build = 0;
    };

    LevelEstimate estimate(int level) const;
    std::string name_of_level(int level) const;
    void announce_long_build(int level) const;

    SolverContext& context_;
    SharedHeuristics& heuristics_;
};

}  // namespace psearch
