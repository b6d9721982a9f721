// Plain values as bytes: comparing, hashing and carrying them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace psearch {

template <class T>
std::string_view bytes_of(const T* values, std::size_t count) {
    return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

template <class T>
std::string_view bytes_of(const T& value) {
    return bytes_of(&value, 1);
}

template <class T>
T load(const void* from) {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof(T));
    return value;
}

/// Calls `visit` with each T that `bytes` holds.
template <class T, class Visit>
void for_each_in(std::string_view bytes, Visit&& visit) {
    for (std::size_t at = 0; at + sizeof(T) <= bytes.size(); at += sizeof(T)) visit(load<T>(bytes.data() + at));
}

template <class T>
bool same(const T& a, const T& b) {
    return std::memcmp(&a, &b, sizeof(T)) == 0;
}

/// GCC takes a function that only prefetches for one that does nothing, and drops the calls; the asm keeps them.
inline void fetch_ahead(const void* address) {
    __builtin_prefetch(address);
    asm volatile("");
}

/// Maps a hash to [0, count), keeping the order of hashes.
inline std::uint64_t scale(std::uint64_t hash, std::uint64_t count) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(hash) * count >> 64U);
}

/// One folded multiplication a word and one to finish: for keys of a few words, several times quicker than xxHash.
template <class T>
[[gnu::always_inline]] inline std::uint64_t hash_of(const T& value, std::uint64_t seed = 0x243f6a8885a308d3) {
    const auto fold = [](std::uint64_t word) {
        const __uint128_t product = static_cast<__uint128_t>(word) * 0x9e3779b97f4a7c15;
        return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    };
    for (std::size_t at = 0; at < sizeof(T); at += sizeof seed) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes_of(value).data() + at, std::min(sizeof word, sizeof(T) - at));
        seed = fold(seed ^ word);
    }
    return fold(seed);
}

/// The top bit of each byte of `word` that equals `byte`.
constexpr std::uint64_t matching_bytes(std::uint64_t word, std::uint8_t byte) {
    constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
    const std::uint64_t difference = word ^ (byte * 0x0101010101010101ULL);
    return ~(((difference & low_bits) + low_bits) | difference | low_bits);
}

}  // namespace psearch
