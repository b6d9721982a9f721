#include "pair_table.hpp"

#include <array>

namespace psearch::unlock {

void PairTable::fill(const Shape& first, const Shape& second, std::vector<std::int16_t>& spare) {
    width_ = first.width + second.width - 1;
    height_ = first.height + second.height - 1;
    start_column_ = second.x + second.width - first.x;
    start_row_ = second.y + second.height - first.y;
    entries_.assign(index(0, height_ + 4) + lanes, 0);
    if (width_ <= most_span) {
        mark_collisions<std::uint64_t>(first, second);
    } else {
        mark_collisions<__uint128_t>(first, second);
    }
    spread_distances(spare);
}

/// Fills the core with `colliding` and `locked`. Each cell of the second piece collides at a shifted copy of the first.
template <class Row>
void PairTable::mark_collisions(const Shape& first, const Shape& second) {
    std::array<Row, most_span> own;
    std::array<Row, std::size_t{2} * most_span> hits;
    std::fill_n(own.begin(), first.height, 0);
    std::fill_n(hits.begin(), height_, 0);
    for (const Cell& cell : first.cells) own[cell.y - first.y] |= Row{1} << (cell.x - first.x);
    for (const Cell& cell : second.cells) {
        const int shift = second.x + second.width - 1 - cell.x;
        Row* rows = &hits[second.y + second.height - 1 - cell.y];
        for (int y = 0; y < first.height; ++y) rows[y] |= own[y] << shift;
    }

    constexpr Lanes bits{1, 2, 4, 8, 16, 32, 64, 128};
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; x += lanes) {
            const Lanes hit = (all(static_cast<std::uint8_t>(hits[y] >> x)) & bits) != 0;
            store(&entries_[index(x + 1, y + 1)],
                  (hit ? all(colliding) : all(locked)) & (lane_numbers < all(width_ - x)));
        }
    }
}

/// Each sweep gives a distance to the entries that are one move further from the ring. The rest stay `locked`.
void PairTable::spread_distances(std::vector<std::int16_t>& spare) {
    spare = entries_;
    const int begin = index(1, 1);
    const int end = index(width_, height_) + 1;
    const int above = stride();
    std::int16_t* from = entries_.data();
    std::int16_t* to = spare.data();
    for (Lanes changed = all(1); any(changed); std::swap(from, to)) {
        changed = Lanes{};
        for (int i = begin; i < end; i += lanes) {
            const Lanes old = load(from + i);
            const Lanes nearest =
                min(min(load(from + i - 1), load(from + i + 1)), min(load(from + i - above), load(from + i + above)));
            const Lanes now = old == colliding ? old : min(old, nearest + 1);
            changed |= now ^ old;
            store(to + i, now);
        }
    }
}

}  // namespace psearch::unlock
