#include "unlock/pieces/relaxations.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "unlock/pieces/moves.hpp"

namespace psearch::unlock {
namespace {

/// A bit for each piece.
using PieceSet = std::uint32_t;

/// For each move, the pieces in its way.
class Obstacles {
  public:
    /// Looks as far as `reach` cells ahead.
    Obstacles(const Instance& instance, int reach) {
        std::array<std::array<std::uint16_t, most_span>, most_span> owners{};
        int span = 0;
        for (const PieceCell& cell : instance) {
            owners[cell.y][cell.x] = 1U << cell.piece;
            span = std::max({span, cell.x + 1, cell.y + 1});
        }
        for (const PieceCell& cell : instance) {
            for (int direction = 0; direction < directions; ++direction) {
                PieceSet& found = in_the_way_[cell.piece][direction];
                for (int ahead = 1; ahead <= reach; ++ahead) {
                    const int x = cell.x + ahead * steps[direction].x;
                    const int y = cell.y + ahead * steps[direction].y;
                    // Beyond a cell of the same piece, that cell does the looking.
                    if (std::min(x, y) < 0 || std::max(x, y) >= span || owners[y][x] == 1U << cell.piece) break;
                    found |= owners[y][x];
                }
            }
        }
    }

    /// The largest part of `subset` in which every move has an obstacle.
    PieceSet enclosed_part(PieceSet subset) const {
        for (PieceSet before = 0; subset != before;) {
            before = subset;
            for (int piece = 0; piece < most_pieces; ++piece) {
                for (const PieceSet others : in_the_way_[piece]) {
                    if ((others & subset) == 0) subset &= ~(1U << piece);
                }
            }
        }
        return subset;
    }

  private:
    std::array<std::array<PieceSet, directions>, most_pieces> in_the_way_{};
};

/// Subsets go by size, and then by value (Gosper's method).
PieceSet next_subset(PieceSet subset, int pieces) {
    const PieceSet carried = subset + (subset & -subset);
    const PieceSet next = carried | ((subset ^ carried) >> (std::countr_zero(subset) + 2));
    return next >> pieces == 0 ? next : (2U << std::popcount(subset)) - 1;
}

Instance only_pieces(const Instance& instance, PieceSet subset) {
    Instance cells;
    for (PieceCell cell : instance) {
        if ((subset >> cell.piece & 1U) == 0) continue;
        cell.piece = std::popcount(subset & ((1U << cell.piece) - 1));
        cells.push_back(cell);
    }
    return cells;
}

}  // namespace

/// After the first call, the cursor is the next subset to consider.
std::optional<Instance> next_relaxation(const Instance& instance, std::uint64_t& cursor) {
    const int pieces = count_pieces(instance);
    const PieceSet whole = (1U << pieces) - 1;
    if (cursor == 0) {
        cursor = 0b11;
        // Pieces of which none can move at all have a single state, so they can go first however many they are.
        const PieceSet jammed = Obstacles(instance, 1).enclosed_part(whole);
        if (jammed != 0 && jammed != whole) return only_pieces(instance, jammed);
    }
    const Obstacles obstacles(instance, most_span);
    const PieceSet enclosed = obstacles.enclosed_part(whole);
    while (cursor < whole) {
        const auto subset = static_cast<PieceSet>(cursor);
        cursor = next_subset(subset, pieces);
        if ((subset & ~enclosed) == 0 && obstacles.enclosed_part(subset) == subset)
            return only_pieces(instance, subset);
    }
    return std::nullopt;
}

}  // namespace psearch::unlock
