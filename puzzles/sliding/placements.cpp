#include "sliding/placements.hpp"

#include <array>

namespace sliding {
namespace {

constexpr auto choose = [] {
    std::array<std::array<std::uint64_t, most_cells + 1>, most_cells + 1> table{};
    for (int n = 0; n <= most_cells; ++n) {
        table[n][0] = 1;
        for (int k = 1; k <= n; ++k) table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
    }
    return table;
}();

/// The next larger number with as many bits set (Gosper).
CellSet next_subset(CellSet subset) {
    const CellSet carried = subset + (subset & -subset);
    return carried | ((carried ^ subset) >> 2U >> std::countr_zero(subset));
}

}  // namespace

Placements::Placements(std::vector<CellSet> adjacent, unsigned tiles, BlankTracking blank, psearch::Memory& memory)
    : adjacent_(std::move(adjacent)),
      blank_(blank),
      tiles_(tiles),
      free_cells_(adjacent_.size() - tiles),
      low_cells_(adjacent_.size() / 2),
      low_half_(bit(low_cells_) - 1),
      low_(bit(low_cells_)),
      high_(bit(adjacent_.size() - low_cells_)),
      record_bytes_(sizeof(std::uint32_t) + adjacent_.size()),
      regions_(memory) {
    std::array<std::uint32_t, most_cells + 1> seen{};
    for (CellSet low = 0; low < low_.size(); ++low) low_[low] = seen[std::popcount(low)]++;
    std::uint64_t subsets = 0;
    for (CellSet high = 0; high < high_.size(); ++high) {
        high_[high] = subsets;
        if (const unsigned used = std::popcount(high); used <= tiles) subsets += seen[tiles - used];
    }
    count_ = subsets * (blank == BlankTracking::cell ? free_cells_ : 1);
    if (blank == BlankTracking::region) number_regions(subsets);
}

void Placements::number_regions(std::uint64_t subsets) {
    // The neighbours of any set of cells, from its two halves.
    const auto tabulate = [&](std::size_t size, unsigned first) {
        std::vector<CellSet> table(size);
        for (CellSet cells = 1; cells < size; ++cells) {
            table[cells] = table[cells & (cells - 1)] | adjacent_[first + std::countr_zero(cells)];
        }
        return table;
    };
    const std::vector<CellSet> adjacent_low = tabulate(low_.size(), 0);
    const std::vector<CellSet> adjacent_high = tabulate(high_.size(), low_cells_);

    regions_.resize(subsets * record_bytes_);
    std::uint32_t rank = 0;
    CellSet tiles = bit(tiles_) - 1;
    for (std::uint64_t subset = 0; subset < subsets; ++subset, tiles = next_subset(tiles)) {
        std::uint8_t* const record = &regions_[subset * record_bytes_];
        std::memcpy(record, &rank, sizeof rank);
        CellSet free = ~tiles & (bit(adjacent_.size()) - 1);
        for (std::uint8_t number = 0; free != 0; ++number, ++rank) {
            CellSet region = free & -free;
            for (CellSet before = 0; region != before;) {
                before = region;
                region |= (adjacent_low[region & low_half_] | adjacent_high[region >> low_cells_]) & free;
            }
            free &= ~region;
            for (; number != 0 && region != 0; region &= region - 1)
                record[sizeof rank + std::countr_zero(region)] = number;
        }
    }
    count_ = rank;
}

CellSet Placements::subset_at(std::uint64_t rank) const {
    CellSet subset = 0;
    for (unsigned cell = adjacent_.size(), left = tiles_; cell-- != 0;) {
        const bool taken = rank >= choose[cell][left];
        subset |= taken ? bit(cell) : 0;
        rank -= taken ? choose[cell][left] : 0;
        left -= taken;
    }
    return subset;
}

Placements::Placement Placements::unrank(std::uint64_t rank) const {
    if (blank_ == BlankTracking::nothing) return {subset_at(rank), ~subset_at(rank) & (bit(adjacent_.size()) - 1)};
    if (blank_ == BlankTracking::cell) {
        const CellSet tiles = subset_at(rank / free_cells_);
        CellSet free = ~tiles;
        for (std::uint64_t skip = rank % free_cells_; skip != 0; --skip) free &= free - 1;
        return {tiles, free & -free};
    }
    const auto first_of = [&](std::uint64_t subset) {
        return psearch::load<std::uint32_t>(&regions_[subset * record_bytes_]);
    };
    std::uint64_t subset = 0;
    for (std::uint64_t left = regions_.size() / record_bytes_; left > 1; left -= left / 2) {
        subset += first_of(subset + left / 2) <= rank ? left / 2 : 0;
    }
    const std::uint8_t* const region_of = &regions_[subset * record_bytes_ + sizeof(std::uint32_t)];
    CellSet region = 0;
    for (unsigned cell = 0; cell < adjacent_.size(); ++cell)
        region |= CellSet{region_of[cell] == rank - first_of(subset)} << cell;
    const CellSet tiles = subset_at(subset);
    return {tiles, region & ~tiles};
}

}  // namespace sliding
