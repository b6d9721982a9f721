// Lets an IDA* iteration find the next one's solution, and so spares the last iteration, which is the largest.
//
// An optimal path stays within the last threshold but one until it is near the goal, where the heuristic becomes exact.
// Very few nodes get that near. So within some moves of the threshold, the search goes on to the next threshold. A
// solution that it finds there is optimal if the iteration then ends without a cheaper one.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>

#include "psearch/domain/types.hpp"

namespace psearch {

class Lookahead {
  public:
    /// Whether to look ahead from a node that is `left` moves below the threshold.
    bool covers(Cost left) const { return zone_ != 0 && left < zone_; }

    void count(Cost left, std::uint64_t expanded) { expanded_[std::clamp<Cost>(left, 0, deepest)] += expanded; }

    Lookahead& operator+=(const Lookahead& other) {
        for (Cost left = 0; left <= deepest; ++left) expanded_[left] += other.expanded_[left];
        return *this;
    }

    /// For the next iteration: the widest zone that would have taken a small share of this one.
    Lookahead next() const {
        constexpr std::uint64_t inflation = 6;  // of a depth's nodes by looking ahead: about one iteration's growth
        const std::uint64_t allowed = std::accumulate(expanded_.begin(), expanded_.end(), std::uint64_t{0}) / 5;
        Lookahead planned;
        for (std::uint64_t taken = 0; planned.zone_ < deepest && allowed != 0; ++planned.zone_) {
            taken += expanded_[planned.zone_] * (covers(planned.zone_) ? 1 : inflation);
            if (taken > allowed) break;
        }
        return planned;
    }

  private:
    static constexpr Cost deepest = 127;

    Cost zone_ = 0;
    std::array<std::uint64_t, deepest + 1> expanded_{};
};

}  // namespace psearch
