// SIMD vectors of 128 bits, which every x86-64 and Arm has, as vector extensions of GCC and Clang. Operators work
// element by element, and a comparison gives -1 where it holds and 0 elsewhere.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace psearch::unlock {

inline constexpr int simd_width = 8;
using Int16x8 = std::int16_t __attribute__((vector_size(2 * simd_width)));

inline constexpr Int16x8 simd_indices{0, 1, 2, 3, 4, 5, 6, 7};

inline Int16x8 load(const std::int16_t* from) {
    Int16x8 values;
    std::memcpy(&values, from, sizeof values);
    return values;
}
inline void store(std::int16_t* to, Int16x8 values) { std::memcpy(to, &values, sizeof values); }

inline Int16x8 broadcast(int value) { return Int16x8{} + static_cast<std::int16_t>(value); }

/// A number for each direction.
using ByDirection = std::int32_t __attribute__((vector_size(16)));

/// Exchanges right with left and up with down: the same relative moves, as the other piece of a pair would make them.
inline ByDirection swap_opposites(ByDirection values) {
    return ByDirection{values[1], values[0], values[3], values[2]};
}
inline int sum(ByDirection values) { return values[0] + values[1] + values[2] + values[3]; }

template <class Vector>
Vector min(Vector a, Vector b) {
    return a < b ? a : b;
}
template <class Vector>
Vector max(Vector a, Vector b) {
    return a > b ? a : b;
}

/// Whether some element is not zero.
template <class Vector>
bool any(Vector values) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(values);
    return (words[0] | words[1]) != 0;
}

}  // namespace psearch::unlock
