// Eight small integers that are worked on at once, in the vector registers that every x86-64 and Arm has.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace psearch::unlock {

inline constexpr int lanes = 8;
using Lanes = std::int16_t __attribute__((vector_size(2 * lanes)));

inline Lanes load(const std::int16_t* from) {
    Lanes values;
    std::memcpy(&values, from, sizeof values);
    return values;
}
inline void store(std::int16_t* to, Lanes values) { std::memcpy(to, &values, sizeof values); }

inline Lanes all(int value) { return Lanes{} + static_cast<std::int16_t>(value); }
inline Lanes min(Lanes a, Lanes b) { return a < b ? a : b; }
inline Lanes max(Lanes a, Lanes b) { return a > b ? a : b; }

inline bool any(Lanes values) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(values);
    return (words[0] | words[1]) != 0;
}

}  // namespace psearch::unlock
