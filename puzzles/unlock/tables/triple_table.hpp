// A pattern database for three pieces alone: a lower bound on the moves that take them apart. One piece is the centre,
// and the table covers a window of offsets around it for each of the other two. Moves within the windows are counted
// exactly, and what follows outside them is estimated from the pairs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "psearch/domain/types.hpp"
#include "unlock/tables/pair_table.hpp"

namespace psearch::unlock {

/// The least that three pieces must move, given the distances of their pairs: a move helps two of them at most.
inline Cost bound_from_three_pairs(int a, int b, int c) {
    const int furthest = std::max({a, b, c});
    return furthest == PairTable::locked ? infinite : std::max(furthest, (a + b + c + 1) / 2);
}

class TripleTable {
  public:
    /// The first piece is the centre. The table is empty until `fill`.
    TripleTable(std::array<int, 3> pieces, std::span<const PairTable> pairs);

    void fill(std::span<const PairTable> pairs);

    std::size_t size() const { return windows_[0].size() * windows_[1].size(); }
    /// A bit for each piece.
    unsigned members() const { return 1U << pieces_[0] | 1U << pieces_[1] | 1U << pieces_[2]; }

    /// A lower bound; 0 outside the table.
    Cost distance(std::span<const Offset> positions) const {
        const int first = windows_[0].index(positions[pieces_[1]] - positions[pieces_[0]]);
        const int second = windows_[1].index(positions[pieces_[2]] - positions[pieces_[0]]);
        if (first < 0 || second < 0) return 0;
        const int entry = entries_[first * windows_[1].size() + second];
        return entry == locked ? infinite : entry;
    }

  private:
    static constexpr std::uint8_t locked = 255;

    /// A rectangle of offsets relative to the centre.
    struct OffsetWindow {
        Offset corner;
        int width = 0;
        int height = 0;

        std::size_t size() const { return static_cast<std::size_t>(width) * height; }
        Offset at(int index) const { return corner + Offset{std::int16_t(index % width), std::int16_t(index / width)}; }
        /// Or -1.
        int index(Offset offset) const {
            const Offset in = offset - corner;
            return in.x < 0 || in.x >= width || in.y < 0 || in.y >= height ? -1 : in.y * width + in.x;
        }
        bool on_border(Offset offset) const {
            return index(offset + Offset{1, 1}) < 0 || index(offset - Offset{1, 1}) < 0;
        }
    };

    std::array<int, 3> pieces_;
    std::array<OffsetWindow, 2> windows_;
    std::vector<std::uint8_t> entries_;
};

}  // namespace psearch::unlock
