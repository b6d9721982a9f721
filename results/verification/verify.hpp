// Checks saved results against their instances: `psearch verify`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "psearch/erasure/puzzle.hpp"
#include "psearch/results/formats/result_reader.hpp"
#include "psearch/results/order/ranges.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch::results {

struct VerifyRequest {
    bool optimal = false;          // also solve again, with the search settings, and compare
    std::optional<Ranges> only{};  // text results must then be of just these instances
};

enum class DiscrepancyKind : std::uint8_t { wrong, missing, doubled, extra };

/// What is amiss with the results of some consecutive instances.
struct Discrepancy {
    DiscrepancyKind kind;
    std::uint64_t line;   // of the results file; 0 if there is none to blame
    std::uint64_t first;  // instances, from 1
    std::uint64_t last;
    std::string cause;
};

struct Verification {
    std::uint64_t instances = 0;             // that were to be checked
    std::vector<Discrepancy> discrepancies;  // in the order of the instances

    // What reading and replaying showed of the results that it did not refute.
    std::uint64_t replayed = 0;    // their moves reach the goal at the stated cost
    std::uint64_t unproved = 0;    // costs without moves, and claims that there is no solution
    std::uint64_t unanswered = 0;  // out of time, memory or range

    // Likewise for solving again.
    std::uint64_t confirmed = 0;
    std::uint64_t undecided = 0;  // that search ran out of time, memory or range
};

/// Reads all the results and replays their moves, on `settings.threads` threads. Throws UsageError for a file that
/// cannot be read as results.
Verification verify(const Puzzle& puzzle, const Batch& batch, ResultReader& reader, const VerifyRequest& request = {},
                    const Settings& settings = {});

/// What `verify` allocates besides `settings.memory`.
std::size_t bytes_for_verifying(const Batch& batch, const VerifyRequest& request);

/// Why the moves of a solved result do not bear it out; empty if they do.
std::string fault_in_moves(Player& player, std::string_view instance, const SavedResult& result);

}  // namespace psearch::results
