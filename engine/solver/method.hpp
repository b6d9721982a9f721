// The user's settings, checked against what the domain can do, and turned into what the solver may choose.
#pragma once

#include <optional>

#include "psearch/erasure/problem.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch {

/// Heuristics are places in `Description::heuristics`: none, the space's own, its sharpened form, and then the tables.
struct Method {
    /// Throws UsageError.
    static Method of(const Puzzle& puzzle, const Settings& settings);

    static constexpr int no_heuristic = 0;

    Algorithm first_algorithm = Algorithm::astar;
    bool chooses_algorithm = false;  // --algorithm is auto, so the solver may switch
    std::optional<int> named_heuristic{};
    Cost max_cost = infinite;

    int own_heuristic = no_heuristic;
    int first_table = 1;
    bool sharpens = false;  // a space's heuristic as its search goes on
    bool buys_tables = false;
    bool buys_perimeter = false;
    /// Whether one instance's effort may buy move pruning for the next. If not, each repeats its counts in any batch.
    bool pools_effort = false;

    int sharpened_heuristic() const { return first_table - 1; }
    int heuristic_of_level(int level) const { return first_table + level; }
    /// The level of tables that was named, or `no_tables`.
    int named_level() const { return std::max(named_heuristic.value_or(0) - first_table, no_tables); }
    HeuristicKind kind_of(int heuristic) const {
        if (heuristic >= first_table) return HeuristicKind::tables;
        return heuristic == no_heuristic ? HeuristicKind::none : HeuristicKind::own;
    }
};

}  // namespace psearch
