// The subsets of the pieces that may be locked, in the order in which the engine should decide them.
//
// A subset from which one piece slides straight out is solvable if the rest is. So a smallest locked subset is among
// those in which every piece is hemmed in on all four sides.
#include <algorithm>
#include <array>
#include <bit>

#include "instance.hpp"
#include "moves.hpp"

namespace psearch::unlock {
namespace {

/// A bit for each piece.
using Subset = std::uint32_t;

/// For each move, the pieces in its way.
class Obstacles {
  public:
    /// Looks as far as `reach` cells ahead.
    Obstacles(const Instance& instance, int reach) {
        std::array<std::array<std::uint16_t, most_span>, most_span> owners{};
        int span = 0;
        for (const Cell& cell : instance) {
            owners[cell.y][cell.x] = 1U << cell.piece;
            span = std::max({span, cell.x + 1, cell.y + 1});
        }
        for (const Cell& cell : instance) {
            for (int direction = 0; direction < directions; ++direction) {
                Subset& found = in_the_way_[cell.piece][direction];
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
    Subset core(Subset subset) const {
        for (Subset before = 0; subset != before;) {
            before = subset;
            for (int piece = 0; piece < most_pieces; ++piece) {
                for (const Subset others : in_the_way_[piece]) {
                    if ((others & subset) == 0) subset &= ~(1U << piece);
                }
            }
        }
        return subset;
    }

  private:
    std::array<std::array<Subset, directions>, most_pieces> in_the_way_{};
};

/// Subsets go by size, and then by value.
Subset following(Subset subset, int pieces) {
    const Subset carried = subset + (subset & -subset);
    const Subset next = carried | ((subset ^ carried) >> (std::countr_zero(subset) + 2));
    return next >> pieces == 0 ? next : (2U << std::popcount(subset)) - 1;
}

Instance part(const Instance& instance, Subset subset) {
    Instance cells;
    for (Cell cell : instance) {
        if ((subset >> cell.piece & 1U) == 0) continue;
        cell.piece = std::popcount(subset & ((1U << cell.piece) - 1));
        cells.push_back(cell);
    }
    return cells;
}

}  // namespace

/// After the first call, the cursor is the next subset to consider.
std::optional<Instance> next_suspect(const Instance& instance, std::uint64_t& cursor) {
    const int pieces = count_pieces(instance);
    const Subset whole = (1U << pieces) - 1;
    if (cursor == 0) {
        cursor = 0b11;
        // Pieces that jam one another have a single state, so they can go first however many they are.
        const Subset jammed = Obstacles(instance, 1).core(whole);
        if (jammed != 0 && jammed != whole) return part(instance, jammed);
    }
    const Obstacles obstacles(instance, most_span);
    const Subset hemmed_in = obstacles.core(whole);
    while (cursor < whole) {
        const auto subset = static_cast<Subset>(cursor);
        cursor = following(subset, pieces);
        if ((subset & ~hemmed_in) == 0 && obstacles.core(subset) == subset) return part(instance, subset);
    }
    return std::nullopt;
}

}  // namespace psearch::unlock
