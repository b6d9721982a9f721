// Ranks arrangements, and tabulates what a move does to their ranks. An arrangement is the order of a pattern's tiles
// when the board is read cell by cell: a permutation of a multiset.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "psearch/base/buffer.hpp"

namespace sliding {

class Arrangements {
  public:
    /// `classes` has a number from 0 to 15 for each tile. There must be at most 65,536 different orders.
    Arrangements(std::vector<std::uint8_t> classes, psearch::Memory& memory);

    std::uint32_t count() const { return count_; }
    std::uint32_t rank(std::span<const std::uint8_t> classes) const;

    /// For each rank, the rank once the tile that was `from`th has become `to`th.
    const std::uint16_t* after_move(unsigned from, unsigned to) const { return rows_[from * most_tiles + to]; }

  private:
    static constexpr std::size_t most_tiles = 16;

    std::uint16_t* row(unsigned from, unsigned to) { return rows_[from * most_tiles + to]; }
    void fill_swap(unsigned place);

    unsigned tiles_;
    std::uint32_t count_;
    std::vector<std::uint64_t> orders_;  // ascending; four bits a tile, the first highest
    psearch::Buffer<std::uint16_t> moved_;
    std::array<std::uint16_t*, most_tiles * most_tiles> rows_{};
};

}  // namespace sliding
