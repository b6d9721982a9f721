// For two pieces alone: the fewest moves in each direction that take them from any offset to a target set of offsets.
//
// A *route* counts the moves of the second piece relative to the first, by direction. The table lists the
// Pareto-minimal routes from each offset, so every collision-free path to the target includes the moves of one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "unlock/simd.hpp"
#include "unlock/tables/pair_table.hpp"

namespace psearch::unlock {

/// The offsets that routes lead to. Each target comes with a direction.
enum class RouteTarget : std::uint8_t {
    apart,      // the boxes are apart, with the second on that side
    blocked,    // the second piece cannot move that way
    unblocked,  // it can; only for starts at which it cannot
};

class RouteTable {
  public:
    static constexpr int most_routes = 16;

    RouteTable(const PairTable& pair, RouteTarget target, int direction);

    /// Calls `visit(route)` for each route from an offset. Only the core and the ring of the pair table are stored. A
    /// path from further out makes at least the moves of its projection onto them, so that is looked up.
    template <class Visit>
    void for_each(const PairTable& pair, Offset offset, Visit visit) const {
        const ByDirection outside = max(-pair.gaps(offset), ByDirection{});
        const int column = pair.column(offset) - outside[right] + outside[left];
        const int row = pair.row(offset) - outside[up] + outside[down];
        const int entry = row * (pair.width() + 2) + column;
        for (int i = begins_[entry]; i < begins_[entry + 1]; ++i) {
            const ByDirection route{routes_[i][0], routes_[i][1], routes_[i][2], routes_[i][3]};
            // Add the moves back to the ring, if the route goes inwards or must end in contact with the other piece.
            visit(route +
                  (target_ == RouteTarget::blocked ? swap_opposites(outside) : swap_opposites(outside) & (route > 0)));
        }
    }

    std::size_t bytes() const { return begins_.capacity() * sizeof(int) + routes_.capacity() * sizeof(Route); }

  private:
    using Route = std::array<std::uint8_t, directions>;

    RouteTarget target_;
    std::vector<int> begins_;  // by entry: where its routes start in `routes_`
    std::vector<Route> routes_;
};

}  // namespace psearch::unlock
