#include "gates.hpp"

#include <algorithm>

namespace psearch::unlock {
namespace {

bool includes(const Plan& plan, MoveSet without, const Release& release) {
    for (int direction = 0; direction < directions; ++direction) {
        int made = 0;
        for (const int move : release.pair.moves(direction)) made += has(without, move) ? 0 : plan[move];
        if (made < release.route[direction]) return false;
    }
    return true;
}

}  // namespace

const std::vector<Gate>& Gates::gates_of(int move) {
    std::vector<Gate>& gates = gates_[move];
    if (has(known_, move)) return gates;
    known_ |= only(move);

    const bool legal = has(position_.legal, move);
    if (legal) gates.emplace_back().reserve(std::size_t{directions} * position_.pieces());
    const int piece = piece_of(move);
    for (int other = 0; other < position_.pieces(); ++other) {
        if (other == piece) continue;
        const Pair pair{std::min(piece, other), std::max(piece, other)};
        const int direction = direction_of(piece == pair.second ? move : opposite(move));
        if (!legal) {
            if (!has(position_.table(pair).blocked(position_.offset(pair)), direction)) continue;
            gates.emplace_back();
        }
        position_.for_each_route(pair, legal ? Aim::blocked : Aim::free, direction, [&](Quad route) {
            gates.back().push_back({route, pair});
        });
    }
    return gates;
}

const Gate* Gates::shut_gate(int move, const Plan& plan, MoveSet without) {
    for (const Gate& gate : gates_of(move)) {
        const auto opens = [&](const Release& release) { return includes(plan, without, release); };
        if (std::none_of(gate.begin(), gate.end(), opens)) return &gate;
    }
    return nullptr;
}

/// What is left of `moves` when each released one may help to release others.
MoveSet Gates::unreleased(const Plan& plan, MoveSet moves) {
    for (MoveSet before = 0; moves != before;) {
        before = moves;
        for_each_move(before, [&](Move move) {
            if (shut_gate(move, plan, moves) == nullptr) moves &= ~only(move);
        });
    }
    return moves;
}

MoveSet Gates::stuck(const Plan& plan, MoveSet unwanted) {
    MoveSet made = 0;
    for (int move = 0; move < directions * position_.pieces(); ++move) made |= plan[move] > 0 ? only(move) : 0;
    MoveSet moves = unreleased(plan, made & ~unwanted);
    if (moves == 0) moves = unreleased(plan, made);
    const auto drop = [&](Move move) {
        if (!has(moves, move)) return;
        if (const MoveSet fewer = unreleased(plan, moves & ~only(move)); fewer != 0) moves = fewer;
    };
    for_each_move(moves & unwanted, drop);
    for_each_move(moves & ~unwanted, drop);
    return moves;
}

}  // namespace psearch::unlock
