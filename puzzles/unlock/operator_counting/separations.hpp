// The ways in which each pair of pieces can come apart. Move counts are feasible if, for every pair, they include one.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "psearch/domain/types.hpp"
#include "unlock/operator_counting/state_view.hpp"

namespace psearch::unlock {

/// One way for a pair to come apart: the second piece ends on one side of the first, and makes a route to that side.
struct Separation {
    ByDirection route;
    ByDirection displacement;  // for `side`, the least net movement that way; for the others, far below zero
    int side;

    /// The moves that it needs beyond the pair's relative moves `made`. None, if those include it.
    ByDirection missing(ByDirection made) const {
        const ByDirection needed = max(made, route);
        return max(needed, displacement + swap_opposites(needed)) - made;
    }
};

/// All the separations of a pair, of which a solution must include at least one: a disjunctive constraint.
struct PairSeparations {
    static constexpr int most = directions * RouteTable::most_routes;

    Pair pair;
    std::span<const Separation> separations;

    /// An estimate of the search that branching on this pair would leave. `infinite` if `made` includes a separation,
    /// so that there is no need to branch.
    int branching_size(ByDirection made) const {
        // Each move that a branch is missing uses up some of the allowance, which leaves about 70% of the search.
        static constexpr auto size_by_missing = [] {
            std::array<int, 32> sizes{1 << 20};
            for (std::size_t missing = 1; missing < sizes.size(); ++missing)
                sizes[missing] = sizes[missing - 1] * 7 / 10;
            return sizes;
        }();
        int size = 0;
        for (const Separation& separation : separations) {
            const ByDirection missing = separation.missing(made);
            if (!any(missing)) return infinite;
            size += size_by_missing[std::min<std::size_t>(sum(missing), size_by_missing.size() - 1)];
        }
        return size;
    }
};

/// Appends the separations of a pair whose routes have a length that `is_affordable` accepts.
template <class Predicate>
void append_separations(const StateView& state, Pair pair, Predicate is_affordable, std::vector<Separation>& all) {
    const std::size_t first = all.size();
    const ByDirection gaps = state.table(pair).gaps(state.offset(pair));
    for (int side = 0; side < directions; ++side) {
        const ByDirection displacement = ByDirection{right, left, up, down} == side ? gaps : ByDirection{} - infinite;
        state.for_each_route(pair, RouteTarget::apart, side, [&](ByDirection route) {
            if (!is_affordable(sum(route))) return;
            all.push_back({route, displacement, side});
            // A side on which the pair is already apart is the likeliest to be included, so it is tested first.
            if (!any(route)) std::swap(all.back(), all[first]);
        });
    }
}

}  // namespace psearch::unlock
