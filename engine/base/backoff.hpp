// Pauses between polls, for a wait that nothing can signal: MPI's own waiting would spin on a core.
#pragma once

#include <optional>

#include "psearch/base/clock.hpp"

namespace psearch {

/// A pause is a fixed fraction of the time waited so far, so it adds little to any wait.
class Backoff {
  public:
    struct Profile {
        std::chrono::microseconds spinning;  // for this long it only yields the core
        std::chrono::microseconds shortest;
        std::chrono::microseconds longest;
        int fraction;  // the pause is the time waited over this
    };
    /// For a search thread, whose wait is usually over within microseconds.
    static constexpr Profile eager{std::chrono::microseconds(200), {}, std::chrono::milliseconds(1), 16};
    /// For a thread that must leave its core to the search. A long wait costs under 1% of a core.
    static constexpr Profile sleeping{{}, std::chrono::microseconds(100), std::chrono::milliseconds(3), 1};

    explicit Backoff(Profile profile = eager) : profile_(profile) {}

    /// The length of the next pause, for a caller that waits on something of its own.
    Clock::duration next();
    /// Makes the next pause.
    void wait();
    /// Begins a new wait.
    void reset() { since_.reset(); }

  private:
    Profile profile_;
    std::optional<Clock::time_point> since_;
};

}  // namespace psearch
