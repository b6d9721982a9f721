// Numbers the ways to put a pattern's tiles, not told apart, and the blank on a graph.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "psearch/base/buffer.hpp"
#include "psearch/base/bytes.hpp"
#include "sliding/layout.hpp"

namespace sliding {

/// A set of cells.
using Mask = std::uint64_t;

constexpr Mask bit(unsigned cell) { return Mask{1} << cell; }
constexpr unsigned count_below(Mask cells, unsigned cell) { return std::popcount(cells & (bit(cell) - 1)); }

class Placements {
  public:
    struct Placement {
        Mask tiles;
        Mask blank;  // the cells that it may be in
    };

    /// `around` has each cell's neighbours.
    Placements(std::vector<Mask> around, unsigned tiles, Blank blank, psearch::Memory& memory);

    std::uint64_t count() const { return count_; }
    Mask around(unsigned cell) const { return around_[cell]; }

    std::uint64_t rank(Mask tiles, unsigned blank) const {
        const std::uint64_t subset = low_[tiles & low_half_] + high_[tiles >> low_cells_];
        if (blank_ == Blank::cell) return subset * free_cells_ + blank - count_below(tiles, blank);
        if (blank_ == Blank::nothing) return subset;
        const std::uint8_t* record = &regions_[subset * record_bytes_];
        return psearch::load<std::uint32_t>(record) + record[sizeof(std::uint32_t) + blank];
    }

    Placement unrank(std::uint64_t rank) const;

  private:
    Mask subset_at(std::uint64_t rank) const;
    void number_regions(std::uint64_t subsets);

    std::vector<Mask> around_;
    Blank blank_;
    unsigned tiles_;
    unsigned free_cells_;
    std::uint64_t count_ = 0;

    // Subsets are numbered in numerical order. The high half gives where its run starts, and the low half the place in
    // it.
    unsigned low_cells_;
    Mask low_half_;
    std::vector<std::uint32_t> low_;
    std::vector<std::uint32_t> high_;

    // For each subset: the rank of its first region, then each free cell's region.
    std::size_t record_bytes_;
    psearch::Buffer<std::uint8_t> regions_;
};

}  // namespace sliding
