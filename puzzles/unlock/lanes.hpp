// Integers that are worked on at once, in the vector registers that every x86-64 and Arm has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace psearch::unlock {

inline constexpr int lanes = 8;
using Lanes = std::int16_t __attribute__((vector_size(2 * lanes)));

inline constexpr Lanes lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};

inline Lanes load(const std::int16_t* from) {
    Lanes values;
    std::memcpy(&values, from, sizeof values);
    return values;
}
inline void store(std::int16_t* to, Lanes values) { std::memcpy(to, &values, sizeof values); }

inline Lanes all(int value) { return Lanes{} + static_cast<std::int16_t>(value); }

/// A number for each direction.
using Quad = std::int32_t __attribute__((vector_size(16)));

inline Quad reversed(Quad values) { return Quad{values[1], values[0], values[3], values[2]}; }
inline int sum(Quad values) { return values[0] + values[1] + values[2] + values[3]; }

template <class Vector>
Vector min(Vector a, Vector b) {
    return a < b ? a : b;
}
template <class Vector>
Vector max(Vector a, Vector b) {
    return a > b ? a : b;
}

template <class Vector>
bool any(Vector values) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(values);
    return (words[0] | words[1]) != 0;
}

}  // namespace psearch::unlock
