// Ranks as threads of one process, with messages delayed and reordered at will.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "psearch/parallel/exchange.hpp"

namespace psearch {

class LocalNetwork {
  public:
    /// Each message is held back for a seeded random time of up to `delay`.
    explicit LocalNetwork(int ranks, std::chrono::microseconds delay = {}, std::uint64_t seed = 0);
    ~LocalNetwork();

    Exchange& operator[](int rank);

  private:
    class Port;
    std::vector<std::unique_ptr<Port>> ports_;
};

}  // namespace psearch
