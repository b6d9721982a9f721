// Offsets, directions, moves and pairs of pieces.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace psearch::unlock {

/// How far a piece has moved, relative to another piece or to where it started. The engine's limit on a path's length
/// keeps it in range.
struct Offset {
    std::int16_t x = 0;
    std::int16_t y = 0;

    Offset operator+(Offset other) const { return {std::int16_t(x + other.x), std::int16_t(y + other.y)}; }
    Offset operator-(Offset other) const { return {std::int16_t(x - other.x), std::int16_t(y - other.y)}; }
    bool operator==(const Offset&) const = default;
};

/// Directions, as indices.
inline constexpr int right = 0;
inline constexpr int left = 1;
inline constexpr int up = 2;
inline constexpr int down = 3;
inline constexpr int directions = 4;
inline constexpr std::array<Offset, directions> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// A piece's number times `directions`, plus a direction.
using Move = std::uint8_t;
/// A bit for each move.
using MoveSet = std::uint64_t;

constexpr int piece_of(int move) { return move / directions; }
constexpr int direction_of(int move) { return move % directions; }
/// The opposite direction, or the same piece's move in the opposite direction.
constexpr int opposite(int move) { return move ^ 1; }

constexpr MoveSet only(int move) { return MoveSet{1} << move; }
constexpr bool has(MoveSet moves, int move) { return (moves & only(move)) != 0; }

template <class Visit>
void for_each_move(MoveSet moves, Visit visit) {
    for (; moves != 0; moves &= moves - 1) visit(static_cast<Move>(std::countr_zero(moves)));
}

/// Two pieces, the first with the lower number.
struct Pair {
    int first;
    int second;

    /// Numbers the pairs from 0, whatever the number of pieces.
    int index() const { return second * (second - 1) / 2 + first; }
    /// A bit for each piece.
    unsigned members() const { return 1U << first | 1U << second; }
    /// The two moves that take the second piece in `direction` relative to the first: one move of each.
    std::array<int, 2> moves(int direction) const {
        return {second * directions + direction, first * directions + opposite(direction)};
    }
};

constexpr int count_pairs(int pieces) { return pieces * (pieces - 1) / 2; }

/// In order of `index`.
template <class Visit>
void for_each_pair(int pieces, Visit visit) {
    for (int second = 1; second < pieces; ++second) {
        for (int first = 0; first < second; ++first) visit(Pair{first, second});
    }
}

}  // namespace psearch::unlock
