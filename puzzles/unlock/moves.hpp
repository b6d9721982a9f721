// Directions, moves and offsets.
#pragma once

#include <array>
#include <cstdint>

namespace psearch::unlock {

/// Of one piece against another, or against where it started. The engine's limit on a path's length keeps it in range.
struct Offset {
    std::int16_t x = 0;
    std::int16_t y = 0;

    Offset operator+(Offset other) const { return {std::int16_t(x + other.x), std::int16_t(y + other.y)}; }
    Offset operator-(Offset other) const { return {std::int16_t(x - other.x), std::int16_t(y - other.y)}; }
    bool operator==(const Offset&) const = default;
};

enum Direction : std::uint8_t { right, left, up, down };
inline constexpr int directions = 4;
inline constexpr std::array<Offset, directions> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// A piece's number times `directions`, plus a direction.
using Move = std::uint8_t;
/// A bit for each move.
using MoveSet = std::uint64_t;

constexpr int piece_of(int move) { return move / directions; }
constexpr int direction_of(int move) { return move % directions; }
/// Of a direction or a move.
constexpr int opposite(int move) { return move ^ 1; }

}  // namespace psearch::unlock
