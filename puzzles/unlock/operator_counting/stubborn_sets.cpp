#include "unlock/operator_counting/stubborn_sets.hpp"

#include <algorithm>

namespace psearch::unlock {
namespace {

/// Whether the counted moves outside `excluded` are enough to make the route.
bool can_make(const MoveCounts& counts, MoveSet excluded, const PairRoute& wanted) {
    for (int direction = 0; direction < directions; ++direction) {
        int made = 0;
        for (const int move : wanted.pair.moves(direction)) made += has(excluded, move) ? 0 : counts[move];
        if (made < wanted.route[direction]) return false;
    }
    return true;
}

}  // namespace

const std::vector<RouteCondition>& StubbornSets::conditions_of(int move) {
    std::vector<RouteCondition>& conditions = conditions_[move];
    if (has(listed_, move)) return conditions;
    listed_ |= only(move);

    const bool legal = has(state_.legal, move);
    if (legal) conditions.emplace_back().reserve(std::size_t{directions} * state_.pieces());
    const int piece = piece_of(move);
    for (int other = 0; other < state_.pieces(); ++other) {
        if (other == piece) continue;
        const Pair pair{std::min(piece, other), std::max(piece, other)};
        const int direction = direction_of(piece == pair.second ? move : opposite(move));
        if (!legal) {
            const bool in_the_way = has(state_.table(pair).blocked(state_.offset(pair)), direction);
            if (!in_the_way) continue;
            conditions.emplace_back();
        }
        const RouteTarget target = legal ? RouteTarget::blocked : RouteTarget::unblocked;
        state_.for_each_route(pair, target, direction, [&](ByDirection route) {
            conditions.back().push_back({route, pair});
        });
    }
    return conditions;
}

const RouteCondition* StubbornSets::failed_condition(int move, const MoveCounts& counts, MoveSet excluded) {
    const auto is_possible = [&](const PairRoute& route) { return can_make(counts, excluded, route); };
    for (const RouteCondition& condition : conditions_of(move)) {
        if (std::none_of(condition.begin(), condition.end(), is_possible)) return &condition;
    }
    return nullptr;
}

/// Drops each move that those outside the set affect, until none is left to drop. A dropped move may affect others.
MoveSet StubbornSets::largest_stubborn_subset(const MoveCounts& counts, MoveSet moves) {
    for (MoveSet before = 0; moves != before;) {
        before = moves;
        for_each_move(before, [&](Move move) {
            if (failed_condition(move, counts, moves) == nullptr) moves &= ~only(move);
        });
    }
    return moves;
}

MoveSet StubbornSets::find(const MoveCounts& counts, MoveSet unwanted) {
    MoveSet made = 0;
    for (int move = 0; move < directions * state_.pieces(); ++move) made |= counts[move] > 0 ? only(move) : 0;
    MoveSet stubborn = largest_stubborn_subset(counts, made & ~unwanted);
    if (stubborn == 0) stubborn = largest_stubborn_subset(counts, made);

    const auto try_without = [&](Move move) {
        if (!has(stubborn, move)) return;
        const MoveSet smaller = largest_stubborn_subset(counts, stubborn & ~only(move));
        if (smaller != 0) stubborn = smaller;
    };
    for_each_move(stubborn & unwanted, try_without);
    for_each_move(stubborn & ~unwanted, try_without);
    return stubborn;
}

}  // namespace psearch::unlock
