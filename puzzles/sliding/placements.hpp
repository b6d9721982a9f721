// Ranks placements. A placement says which cells hold a pattern's tiles, but not which tile is where, and what is known
// of the blank. `Arrangements` ranks the other half of a key.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "psearch/base/buffer.hpp"
#include "psearch/base/bytes.hpp"
#include "sliding/layout.hpp"

namespace sliding {

/// A bit for each cell.
using CellSet = std::uint64_t;

constexpr CellSet bit(unsigned cell) { return CellSet{1} << cell; }
constexpr unsigned count_below(CellSet cells, unsigned cell) { return std::popcount(cells & (bit(cell) - 1)); }

class Placements {
  public:
    struct Placement {
        CellSet tiles;
        CellSet blank;  // the cells that it may be in
    };

    /// `adjacent` has each cell's neighbours.
    Placements(std::vector<CellSet> adjacent, unsigned tiles, BlankTracking blank, psearch::Memory& memory);

    std::uint64_t count() const { return count_; }
    CellSet adjacent(unsigned cell) const { return adjacent_[cell]; }

    std::uint64_t rank(CellSet tiles, unsigned blank) const {
        const std::uint64_t subset = low_[tiles & low_half_] + high_[tiles >> low_cells_];
        if (blank_ == BlankTracking::cell) return subset * free_cells_ + blank - count_below(tiles, blank);
        if (blank_ == BlankTracking::nothing) return subset;
        const std::uint8_t* record = &regions_[subset * record_bytes_];
        return psearch::load<std::uint32_t>(record) + record[sizeof(std::uint32_t) + blank];
    }

    Placement unrank(std::uint64_t rank) const;

  private:
    CellSet subset_at(std::uint64_t rank) const;
    void number_regions(std::uint64_t subsets);

    std::vector<CellSet> adjacent_;
    BlankTracking blank_;
    unsigned tiles_;
    unsigned free_cells_;
    std::uint64_t count_ = 0;

    // Subsets are numbered in numerical order. A subset's rank is the sum of two look-ups: its high half gives the
    // first rank with that half, and its low half the place among those.
    unsigned low_cells_;
    CellSet low_half_;
    std::vector<std::uint32_t> low_;
    std::vector<std::uint32_t> high_;

    // For each subset: the rank of its first region, then each free cell's region.
    std::size_t record_bytes_;
    psearch::Buffer<std::uint8_t> regions_;
};

}  // namespace sliding
