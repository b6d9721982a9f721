// How much a search may do before it returns with the bound that it has proved.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

namespace psearch {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

inline Clock::duration duration_of(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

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

/// Waits for another thread or rank: it yields at first, and then sleeps for longer the longer it has waited.
class Backoff {
  public:
    void wait();
    void reset() { waiting_ = false; }

  private:
    bool waiting_ = false;
    Clock::time_point since_;
};

}  // namespace psearch
