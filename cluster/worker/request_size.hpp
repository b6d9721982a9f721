// When a worker asks for more instances, and for how many.
#pragma once

#include <cstdint>

#include "psearch/base/clock.hpp"

namespace psearch::cluster {

/// It asks when half of the last assignment is begun, so that the next arrives in time. It asks for a tenth of a
/// second's work at the rate since its last request, which keeps messages rare and the ranks' ends close together.
class RequestSizer {
  public:
    explicit RequestSizer(std::uint64_t threads) : threads_(threads), last_assigned_(2 * threads) {}

    void note_assignment(std::uint64_t instances);
    /// The number to ask for now, given that `queued` are not begun. 0 if there are enough, or a request is unanswered.
    std::uint64_t next_request(std::uint64_t queued, Clock::time_point now);

  private:
    std::uint64_t threads_;
    std::uint64_t last_assigned_;
    std::uint64_t assigned_ = 0;  // in all
    bool is_waiting_ = false;
    Clock::time_point last_asked_;
    std::uint64_t begun_when_asked_ = 0;
};

}  // namespace psearch::cluster
