// What a search has established about the optimal cost: a proved lower bound, and the best solution that it reports.
// The verdict follows from these two alone, so no algorithm can call a solution optimal without proving its cost.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "psearch/domain/path.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

enum class Verdict : std::uint8_t {
    undecided,
    solved,        // the solution costs no more than the lower bound
    exhausted,     // there is no solution within the cost limit
    out_of_range,  // the lower bound has passed the greatest cost that the search can represent
};

/// In a search that spans ranks, every rank must make the same changes.
class Bounds {
  public:
    void reset(Cost lower, Cost max_cost, Cost greatest_representable) {
        lower_ = lower;
        upper_ = infinite;
        max_cost_ = max_cost;
        greatest_representable_ = greatest_representable;
        expanded_in_proof_ = 0;
    }

    /// No solution costs less than `cost`, as this rank has shown with so many expansions in all.
    void raise_lower(Cost cost, std::uint64_t expanded) {
        if (cost <= lower_) return;
        lower_ = cost;
        expanded_in_proof_ = expanded;
    }
    void record_solution(Cost cost, Path moves) {
        upper_ = cost;
        solution_ = std::move(moves);
    }

    Cost lower() const { return lower_; }
    /// Whether a solution of this cost is optimal. `infinite` stands for no solution.
    bool is_optimal(Cost cost) const { return cost <= lower_ && cost != infinite; }
    const Path& solution() const { return solution_; }
    std::uint64_t expanded_in_proof() const { return expanded_in_proof_; }

    Verdict verdict() const {
        if (is_optimal(upper_)) return Verdict::solved;
        if (lower_ > max_cost_ || lower_ == infinite) return Verdict::exhausted;
        return lower_ > greatest_representable_ ? Verdict::out_of_range : Verdict::undecided;
    }

  private:
    Cost lower_ = 0;
    Cost upper_ = infinite;
    Cost max_cost_ = infinite;
    Cost greatest_representable_ = infinite;
    Path solution_;
    std::uint64_t expanded_in_proof_ = 0;
};

}  // namespace psearch
