#include "unlock/tables/pair_table.hpp"

#include <array>

namespace psearch::unlock {

void PairTable::fill(const Shape& first, const Shape& second, std::vector<std::int16_t>& scratch) {
    width_ = first.width + second.width - 1;
    height_ = first.height + second.height - 1;
    start_column_ = second.x + second.width - first.x;
    start_row_ = second.y + second.height - first.y;
    entries_.assign(index(0, height_ + 4) + simd_width, 0);
    if (width_ <= most_span) {
        mark_collisions<std::uint64_t>(first, second);
    } else {
        mark_collisions<__uint128_t>(first, second);
    }
    spread_distances(scratch);
}

/// Fills the core with `colliding` and `locked`. Each cell of the second piece collides at a shifted copy of the first.
template <class RowBits>
void PairTable::mark_collisions(const Shape& first, const Shape& second) {
    std::array<RowBits, most_span> own;
    std::array<RowBits, std::size_t{2} * most_span> hits;
    std::fill_n(own.begin(), first.height, 0);
    std::fill_n(hits.begin(), height_, 0);
    for (const PieceCell& cell : first.cells) own[cell.y - first.y] |= RowBits{1} << (cell.x - first.x);
    for (const PieceCell& cell : second.cells) {
        const int shift = second.x + second.width - 1 - cell.x;
        RowBits* rows = &hits[second.y + second.height - 1 - cell.y];
        for (int y = 0; y < first.height; ++y) rows[y] |= own[y] << shift;
    }

    constexpr Int16x8 bits{1, 2, 4, 8, 16, 32, 64, 128};
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; x += simd_width) {
            const Int16x8 hit = (broadcast(static_cast<std::uint8_t>(hits[y] >> x)) & bits) != 0;
            store(&entries_[index(x + 1, y + 1)],
                  (hit ? broadcast(colliding) : broadcast(locked)) & (simd_indices < broadcast(width_ - x)));
        }
    }
}

/// A breadth-first search from the ring, by sweeps of the whole grid. Each sweep gives a distance to the entries that
/// are one move further from the ring. The rest stay `locked`.
void PairTable::spread_distances(std::vector<std::int16_t>& scratch) {
    scratch = entries_;
    const int begin = index(1, 1);
    const int end = index(width_, height_) + 1;
    const int above = stride();
    std::int16_t* from = entries_.data();
    std::int16_t* to = scratch.data();
    for (Int16x8 changed = broadcast(1); any(changed); std::swap(from, to)) {
        changed = Int16x8{};
        for (int i = begin; i < end; i += simd_width) {
            const Int16x8 old = load(from + i);
            const Int16x8 nearest =
                min(min(load(from + i - 1), load(from + i + 1)), min(load(from + i - above), load(from + i + above)));
            const Int16x8 now = old == colliding ? old : min(old, nearest + 1);
            changed |= now ^ old;
            store(to + i, now);
        }
    }
}

}  // namespace psearch::unlock
