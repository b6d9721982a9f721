// One state together with its instance's tables: all that operator counting reads.
#pragma once

#include <span>

#include "unlock/pieces/moves.hpp"
#include "unlock/tables/pair_table.hpp"
#include "unlock/tables/route_table.hpp"

namespace psearch::unlock {

struct StateView {
    std::span<const Offset> positions;  // by piece
    MoveSet legal = 0;
    std::span<const PairTable> pairs;
    std::span<const RouteTable> routes;  // by target, then pair, then direction; the last targets may be missing
    unsigned ignored = 0;                // a bit for each piece to leave out

    int pieces() const { return static_cast<int>(positions.size()); }
    Offset offset(Pair pair) const { return positions[pair.second] - positions[pair.first]; }
    const PairTable& table(Pair pair) const { return pairs[pair.index()]; }

    bool ignores(Pair pair) const { return (pair.members() & ignored) != 0; }
    bool has_routes(RouteTarget target) const {
        return first_table(target) + pairs.size() * directions <= routes.size();
    }

    /// Calls `visit(route)` for each route from the pair's offset in this state.
    template <class Visit>
    void for_each_route(Pair pair, RouteTarget target, int direction, Visit visit) const {
        routes[first_table(target) + pair.index() * directions + direction].for_each(table(pair), offset(pair), visit);
    }

  private:
    std::size_t first_table(RouteTarget target) const {
        return static_cast<std::size_t>(target) * pairs.size() * directions;
    }
};

}  // namespace psearch::unlock
