// The settings, checked against what the domain can do.
#pragma once

#include <optional>

#include "psearch/erasure/problem.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch {

constexpr bool uses_heuristic(Algorithm algorithm) { return algorithm >= Algorithm::astar; }

struct Method {
    /// Throws UsageError.
    Method(const Puzzle& puzzle, const Settings& settings);

    Algorithm algorithm;           // the one to start with
    bool may_switch;               // to depth-first search, when memory runs out
    std::optional<int> heuristic;  // the one that was named
    bool shares;                   // instances may gain from each other, and so counts may vary
    bool uses_perimeter;
    bool rents_tables;
    int first_table;  // where tables begin in Description::heuristics
    Cost limit;

    /// The level of tables that was named, if any.
    int named_level() const { return std::max(heuristic.value_or(0) - first_table, Commons::no_tables); }
};

}  // namespace psearch
