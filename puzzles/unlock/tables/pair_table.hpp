// A pattern database for two pieces alone: for each offset of the second relative to the first, whether they collide,
// and otherwise the fewest moves that take their bounding boxes apart.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "unlock/pieces/moves.hpp"
#include "unlock/pieces/shape.hpp"
#include "unlock/simd.hpp"

namespace psearch::unlock {

/// The entries form a grid. Its core, columns 1 to `width` and rows 1 to `height`, holds the offsets at which the
/// boxes overlap. Around the core is the ring, the offsets at which they just touch. One more column and row stand for
/// all offsets further out.
class PairTable {
  public:
    // Entries that are not distances.
    static constexpr std::int16_t locked = 0x7ffd;  // the pair can never come apart
    static constexpr std::int16_t colliding = 0x7ffe;

    static std::size_t bytes_for(const Shape& first, const Shape& second) {
        return sizeof(std::int16_t) *
               ((first.width + second.width + 2) * (first.height + second.height + 4) + simd_width);
    }
    /// A table can be filled again, and allocates only if it has never been as large. `scratch` is working space.
    void fill(const Shape& first, const Shape& second, std::vector<std::int16_t>& scratch);

    int width() const { return width_; }
    int height() const { return height_; }
    int column(Offset offset) const { return start_column_ + offset.x; }
    int row(Offset offset) const { return start_row_ + offset.y; }

    /// How far the second piece must go in each direction for its box to be beyond the first's.
    ByDirection gaps(Offset offset) const {
        return ByDirection{width_ + 1 - column(offset), column(offset), height_ + 1 - row(offset), row(offset)};
    }

    int at(int column, int row) const { return entries_[index(column, row)]; }
    int distance(Offset offset) const { return entries_[index(offset)]; }

    /// A bit for each direction in which the second piece would run into the first.
    unsigned blocked(Offset offset) const {
        const std::int16_t* entry = &entries_[index(offset)];
        const auto bit = [&](int step, int direction) { return unsigned{entry[step] == colliding} << direction; };
        return bit(1, right) | bit(-1, left) | bit(stride(), up) | bit(-stride(), down);
    }

  private:
    int stride() const { return width_ + 3; }
    int index(int column, int row) const { return (row + 1) * stride() + column; }
    int index(Offset offset) const {
        // As unsigned numbers, those before the ring are beyond it too.
        return index(static_cast<int>(std::min<unsigned>(column(offset), width_ + 2)),
                     static_cast<int>(std::min<unsigned>(row(offset), height_ + 2)));
    }

    template <class RowBits>
    void mark_collisions(const Shape& first, const Shape& second);
    void spread_distances(std::vector<std::int16_t>& scratch);

    int width_ = 0;
    int height_ = 0;
    int start_column_ = 0;
    int start_row_ = 0;
    std::vector<std::int16_t> entries_;
};

}  // namespace psearch::unlock
