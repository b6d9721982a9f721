// A simulated job. Every rank runs this program, with faults in the first `run` only, so that the second shows whether
// the communicator and the workers have recovered:
//
//     run { agree { search }; broadcast; agree { search } }
//     run { agree { search } }
//
// A search is a reduction, supersteps until all items are processed, and another reduction.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "scenario.hpp"

namespace psearch::simulation {

inline constexpr std::array searches_by_run{2, 1};

/// What one rank saw of one `run`.
struct RunOutcome {
    std::vector<std::optional<std::uint64_t>> searches;  // what each `agree` gave: the number of items, or nothing
    std::optional<std::string> error;

    bool operator==(const RunOutcome&) const = default;
};
using RankOutcome = std::array<RunOutcome, searches_by_run.size()>;

struct JobRecord {
    const char* violation = nullptr;  // what ended the simulation early
    bool was_aborted = false;
    std::vector<RankOutcome> outcomes;  // by rank
    std::vector<Injection> injections;
    std::vector<SiteCounts> passages;  // by rank
    std::uint64_t points = 0;
};

JobRecord simulate(const Scenario& scenario);

}  // namespace psearch::simulation
