// Two pieces alone: the fewest moves in each direction that take them from any offset to a set of offsets.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "lanes.hpp"
#include "pair_table.hpp"

namespace psearch::unlock {

/// Where routes lead, given a direction.
enum class Aim : std::uint8_t {
    beyond,   // the boxes are apart, with the second on that side
    blocked,  // the second piece cannot move that way
    free,     // it can; only for starts at which it cannot
};

/// A route counts the moves of the second piece against the first, by direction. Every path to the aim makes at least
/// the moves of one of the routes from its start.
class RouteTable {
  public:
    static constexpr int most_routes = 16;

    RouteTable(const PairTable& pair, Aim aim, int direction);

    /// Only the core and the ring are stored. A path from further out does at least as much as its shadow on them.
    template <class Visit>
    void for_each(const PairTable& pair, Offset offset, Visit visit) const {
        const Quad outside = max(-pair.gaps(offset), Quad{});
        const int column = pair.column(offset) - outside[right] + outside[left];
        const int row = pair.row(offset) - outside[up] + outside[down];
        const int entry = row * (pair.width() + 2) + column;
        for (int i = begins_[entry]; i < begins_[entry + 1]; ++i) {
            const Quad route{routes_[i][0], routes_[i][1], routes_[i][2], routes_[i][3]};
            // The shadow moves inwards only once the piece is back at the ring, where every blocked offset is too.
            visit(route + (aim_ == Aim::blocked ? reversed(outside) : reversed(outside) & (route > 0)));
        }
    }

    std::size_t bytes() const { return begins_.capacity() * sizeof(int) + routes_.capacity() * sizeof(Route); }

  private:
    using Route = std::array<std::uint8_t, directions>;

    Aim aim_;
    std::vector<int> begins_;
    std::vector<Route> routes_;
};

}  // namespace psearch::unlock
