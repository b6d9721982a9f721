// When a rank asks for more instances, and for how many.
#pragma once

#include <cstdint>

#include "psearch/base/backoff.hpp"

namespace psearch::cluster {

/// It asks for about a tenth of a second's worth, when half of the last deal is begun, so that the next arrives in
/// time.
class Appetite {
  public:
    explicit Appetite(std::uint64_t threads) : threads_(threads), last_deal_(2 * threads) {}

    void dealt(std::uint64_t instances);
    /// 0 while it has enough, or has asked already.
    std::uint64_t wants(std::uint64_t queued, Clock::time_point now);

  private:
    std::uint64_t threads_;
    std::uint64_t last_deal_;
    std::uint64_t dealt_ = 0;
    bool is_waiting_ = false;
    Clock::time_point last_asked_;
    std::uint64_t begun_when_asked_ = 0;
};

}  // namespace psearch::cluster
