// How much a search may do before it returns with the bound that it has proved.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "psearch/base/backoff.hpp"

namespace psearch {

/// Two flags that other threads, or a signal handler, may raise. Either may be missing.
struct Alarm {
    const std::atomic<bool>* stop = nullptr;
    const std::atomic<bool>* pause = nullptr;

    bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
    bool raised() const { return stopped() || (pause != nullptr && pause->load(std::memory_order_relaxed)); }
};

struct Budget {
    Alarm alarm;
    Clock::time_point deadline = Clock::time_point::max();
    std::int64_t expansions = std::numeric_limits<std::int64_t>::max();
    bool parallel = true;                                 // whether idle threads may join
    Clock::time_point cutoff = Clock::time_point::max();  // after this, the search does not go on at all

    /// Looks at the clock, so a search asks once in some thousand nodes.
    bool allows(std::int64_t expanded) const {
        return expanded < expansions && !alarm.raised() && Clock::now() < deadline;
    }
    /// Whether even an expansion under way should be dropped.
    bool interrupts() const { return alarm.raised() || Clock::now() >= cutoff; }
};

}  // namespace psearch
