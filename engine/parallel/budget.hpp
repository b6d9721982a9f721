// How much a search may do before it returns with the bound that it has proved.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "psearch/base/clock.hpp"

namespace psearch {

/// Two flags that another thread, or a signal handler, may raise. Either may be null.
struct StopFlags {
    const std::atomic<bool>* stop = nullptr;   // the user ends the run
    const std::atomic<bool>* pause = nullptr;  // the scheduler needs all searches to return, and will resume them

    bool stopped() const { return stop != nullptr && stop->load(std::memory_order_relaxed); }
    bool raised() const { return stopped() || (pause != nullptr && pause->load(std::memory_order_relaxed)); }
};

struct Budget {
    StopFlags stop_flags{};
    Clock::time_point slice_end = Clock::time_point::max();              // when to return, to be called again
    std::int64_t expansions = std::numeric_limits<std::int64_t>::max();  // a search subtracts what it uses
    bool parallel = true;                                                // whether idle threads may join
    Clock::time_point time_limit = Clock::time_point::max();             // after this it is not called again

    /// Whether the search may go on after so many expansions. It reads the clock, so ask once in a thousand nodes.
    bool allows(std::int64_t expanded) const {
        return expanded < expansions && !stop_flags.raised() && Clock::now() < slice_end;
    }
    /// Whether even a slow expansion that is under way should be dropped.
    bool interrupts() const { return stop_flags.raised() || Clock::now() >= time_limit; }
};

}  // namespace psearch
