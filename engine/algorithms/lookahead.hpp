// Lets an IDA* iteration find the next one's solution, and so spares the last iteration, which is the largest.
//
// An optimal path mostly stays within the last threshold but one until it is near the goal, where the heuristic becomes
// exact. Very few nodes get that near. So in a *zone* of the last few moves below the threshold, the search goes on to
// the next threshold. A solution that it finds there is optimal if the iteration then ends without a cheaper one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "psearch/domain/types.hpp"

namespace psearch {

/// A node's *slack* is the threshold less its g.
class Lookahead {
  public:
    bool covers(Cost slack) const { return zone_ != 0 && slack < zone_; }

    void prepare_for_threads(int threads) { by_thread_.resize(threads); }
    void count(int thread, Cost slack, std::uint64_t expanded) {
        by_thread_[thread].expanded[std::clamp<Cost>(slack, 0, widest_zone)] += expanded;
    }

    /// For the next iteration: no zone.
    void switch_off() {
        zone_ = 0;
        std::fill(by_thread_.begin(), by_thread_.end(), Histogram());
    }

    /// For the next iteration: the widest zone that would have taken a fifth of the last one's expansions.
    void choose_zone() {
        constexpr std::uint64_t inflation = 6;  // of a depth's nodes by looking ahead: about one iteration's growth
        Histogram all;
        for (const Histogram& own : by_thread_) {
            for (Cost slack = 0; slack <= widest_zone; ++slack) all.expanded[slack] += own.expanded[slack];
        }
        const std::uint64_t allowed = std::accumulate(all.expanded.begin(), all.expanded.end(), std::uint64_t{0}) / 5;
        Cost zone = 0;
        for (std::uint64_t taken = 0; zone < widest_zone && allowed != 0; ++zone) {
            taken += all.expanded[zone] * (covers(zone) ? 1 : inflation);
            if (taken > allowed) break;
        }
        switch_off();
        zone_ = zone;
    }

  private:
    static constexpr Cost widest_zone = 127;

    struct alignas(64) Histogram {
        std::array<std::uint64_t, widest_zone + 1> expanded{};  // by slack
    };

    Cost zone_ = 0;
    std::vector<Histogram> by_thread_ = std::vector<Histogram>(1);
};

}  // namespace psearch
