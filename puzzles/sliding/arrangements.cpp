#include "sliding/arrangements.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

namespace sliding {
namespace {

std::uint64_t packed(std::span<const std::uint8_t> classes) {
    return std::accumulate(classes.begin(), classes.end(), std::uint64_t{0},
                           [](std::uint64_t order, std::uint8_t next) { return order << 4U | next; });
}

}  // namespace

Arrangements::Arrangements(std::vector<std::uint8_t> classes, psearch::Memory& memory)
    : tiles_(classes.size()), moved_(memory) {
    std::sort(classes.begin(), classes.end());
    do {
        orders_.push_back(packed(classes));
        if (tiles_ > most_tiles || orders_.size() > 65'536) throw std::logic_error("a pattern has too many tiles");
    } while (std::next_permutation(classes.begin(), classes.end()));
    count_ = orders_.size();

    moved_.resize(std::max(std::size_t{tiles_} * tiles_, std::size_t{1}) * count_);
    rows_[0] = moved_.begin();
    for (std::size_t from = 0; from < tiles_; ++from) {
        for (std::size_t to = 0; to < tiles_; ++to) {
            rows_[from * most_tiles + to] = &moved_[from == to ? 0 : (from * tiles_ + to) * count_];
        }
    }
    std::iota(moved_.begin(), moved_.begin() + count_, 0);
    for (unsigned place = 0; place + 1 < tiles_; ++place) fill_swap(place);
    // A tile passes several others one at a time.
    for (unsigned gap = 1; gap < tiles_; ++gap) {
        for (unsigned low = 0, high = gap; high < tiles_; ++low, ++high) {
            const std::uint16_t* most = after_move(low, high - 1);
            const std::uint16_t* last = after_move(high - 1, high);
            for (std::uint32_t rank = 0; rank < count_; ++rank) {
                const std::uint16_t result = last[most[rank]];
                row(low, high)[rank] = result;
                row(high, low)[result] = rank;
            }
        }
    }
}

std::uint32_t Arrangements::rank(std::span<const std::uint8_t> classes) const {
    return std::lower_bound(orders_.begin(), orders_.end(), packed(classes)) - orders_.begin();
}

/// Swapping two neighbours keeps the order among those that have the same pair there, so the nth with (a, b) becomes
/// the nth with (b, a).
void Arrangements::fill_swap(unsigned place) {
    const auto pair_of = [&](std::uint32_t rank) { return orders_[rank] >> 4 * (tiles_ - 2 - place) & 0xffU; };
    std::array<std::vector<std::uint16_t>, 256> with_pair;
    for (std::uint32_t rank = 0; rank < count_; ++rank) with_pair[pair_of(rank)].push_back(rank);
    std::uint16_t* const swapped = row(place, place + 1);
    for (unsigned pair = 0; pair < with_pair.size(); ++pair) {
        const std::vector<std::uint16_t>& mirrored = with_pair[(pair << 4U | pair >> 4U) & 0xffU];
        for (std::size_t n = 0; n < mirrored.size(); ++n) swapped[with_pair[pair][n]] = mirrored[n];
    }
}

}  // namespace sliding
