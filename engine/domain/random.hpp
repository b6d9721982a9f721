// Seeded random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace psearch {

class Random {
  public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    /// Uniform in [0, count), to within count / 2^64.
    int below(std::size_t count) { return static_cast<int>(engine_() % count); }
    int between(int least, int most) { return least + below(most - least + 1); }

    template <class Range>
    void shuffle(Range&& range) {
        for (std::size_t left = std::size(range); left > 1; --left) std::swap(range[left - 1], range[below(left)]);
    }

  private:
    std::mt19937_64 engine_;
};

}  // namespace psearch
