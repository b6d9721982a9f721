// How long to pause between looks for a message, since MPI's own waiting spins.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace psearch::cluster {

using Clock = std::chrono::steady_clock;

/// Short just after something happened, when more is likely to; then long enough to cost under 1% of a core.
class Backoff {
  public:
    void reset() { pause_ = shortest; }
    std::chrono::microseconds next() { return std::exchange(pause_, std::min(2 * pause_, longest)); }
    void sleep() { std::this_thread::sleep_for(next()); }

  private:
    static constexpr std::chrono::microseconds shortest{100};
    static constexpr std::chrono::microseconds longest{3000};

    std::chrono::microseconds pause_ = shortest;
};

}  // namespace psearch::cluster
