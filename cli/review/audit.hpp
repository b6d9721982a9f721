// Holds saved results against the instances that they answer.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "psearch/erasure/puzzle.hpp"
#include "psearch/solver/settings.hpp"
#include "results_reader.hpp"

namespace psearch::cli {

struct Finding {
    enum class Kind : std::uint8_t { wrong, missing, doubled, extra };

    Kind kind;
    std::uint64_t line;   // of the results file; 0 if there is none to blame
    std::uint64_t first;  // instances, from 1
    std::uint64_t last;
    std::string cause;
};

/// How many results are known to be what, apart from those in findings.
struct AuditCounts {
    std::uint64_t replayed = 0;    // their moves reach the goal at the stated cost
    std::uint64_t unproved = 0;    // costs without moves, and claims that there is no solution
    std::uint64_t unanswered = 0;  // out of time, memory or range
    std::uint64_t confirmed = 0;   // by solving again
    std::uint64_t undecided = 0;   // solving again ran out of time, memory or range
};

/// Why a solved result's moves do not bear it out; empty if they do.
std::string fault_in_moves(Player& player, std::string_view instance, const SavedResult& result);

class Audit {
  public:
    /// Reads all the results and replays their moves. `only` limits that to some instances, ascending from 0, which
    /// are then the ones that text results answer.
    Audit(const Puzzle& puzzle, const Batch& batch, std::vector<std::uint64_t> only, ResultsReader& reader,
          int threads);

    /// Solves the instances whose answers still stand, and compares.
    void solve_again(Settings settings);

    /// In the order of the instances.
    std::vector<Finding> findings() const;
    const AuditCounts& tally() const { return tally_; }

  private:
    struct Claim {
        std::uint64_t line = 0;  // 0 until it is read
        Cost cost = 0;
        Status status = Status::pending;
        bool refuted = false;
    };

    void replay_all(ResultsReader& reader, int threads);
    bool is_wanted(std::uint64_t instance) const;
    bool enter(SavedResult& result, bool by_order);
    void compare(std::size_t instance, const Result& truth, Cost limit);
    void refute(std::size_t instance, std::string cause);

    const Puzzle& puzzle_;
    const Batch& batch_;
    std::vector<std::uint64_t> only_;  // empty for all
    std::vector<Claim> claims_;        // one an instance
    std::vector<Finding> findings_;
    AuditCounts tally_;
};

}  // namespace psearch::cli
