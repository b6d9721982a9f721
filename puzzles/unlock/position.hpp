// One state, together with what is known about its pairs of pieces.
#pragma once

#include <span>

#include "moves.hpp"
#include "pair_table.hpp"
#include "routes.hpp"

namespace psearch::unlock {

struct Position {
    std::span<const Offset> places;  // one a piece
    MoveSet legal = 0;
    std::span<const PairTable> pairs;
    std::span<const RouteTable> routes;  // by aim, then pair, then direction; the last aims may be missing
    unsigned ignored = 0;                // a bit for each piece to leave out

    int pieces() const { return static_cast<int>(places.size()); }
    Offset offset(Pair pair) const { return places[pair.second] - places[pair.first]; }
    const PairTable& table(Pair pair) const { return pairs[pair.index()]; }

    bool ignores(Pair pair) const { return (pair.members() & ignored) != 0; }
    bool knows(Aim aim) const { return first_route(aim) + pairs.size() * directions <= routes.size(); }

    template <class Visit>
    void for_each_route(Pair pair, Aim aim, int direction, Visit visit) const {
        routes[first_route(aim) + pair.index() * directions + direction].for_each(table(pair), offset(pair), visit);
    }

  private:
    std::size_t first_route(Aim aim) const { return static_cast<std::size_t>(aim) * pairs.size() * directions; }
};

}  // namespace psearch::unlock
