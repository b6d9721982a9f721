// Move pruning by a finite-state machine (Taylor and Korf 1993), learnt for the board at hand.
//
// Two walks of the blank from one cell may do the same to every tile. The machine forbids the longer, or the later in
// alphabetical order, wherever it appears in a path. The first of the shortest solutions holds no such walk.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "sliding/layout.hpp"

namespace sliding {

/// A move that the machine allows, and with it the state that the machine is then in.
struct Turn {
    std::int32_t offset;  // from here to the turns that may follow
    std::uint8_t count;   // of those
    Move move;

    std::span<const Turn> next() const { return {this + offset, count}; }
};

/// A machine that knows the walks of up to `depth` moves. Element c starts a path with the blank in cell c.
std::vector<Turn> learn_turns(const Layout& layout, int depth);

/// Machines of growing depth, each learnt once the search has done enough work to pay for it. Safe to share.
class Pruning {
  public:
    explicit Pruning(const Layout& layout) : layout_(layout) {}

    const Turn* start(int blank, std::uint64_t effort) const;

  private:
    static constexpr int tiers = 6;

    const Layout& layout_;
    mutable std::array<std::once_flag, tiers> learnt_;
    mutable std::array<std::vector<Turn>, tiers> machines_;
};

}  // namespace sliding
