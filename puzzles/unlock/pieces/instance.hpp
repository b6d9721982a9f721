// An instance as it is read and written: the cells of its pieces.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "psearch/domain/reader.hpp"

namespace psearch::unlock {

inline constexpr int most_pieces = 16;
/// The cells of an instance fit a square of this side, so a row of them fits a word.
inline constexpr int most_span = 64;

struct PieceCell {
    std::uint8_t piece;  // from 0
    std::uint8_t x;      // both below `most_span`
    std::uint8_t y;

    bool operator==(const PieceCell&) const = default;
};

/// The cells, sorted by piece. Every piece has at least one.
using Instance = std::vector<PieceCell>;

inline int count_pieces(const Instance& instance) { return instance.back().piece + 1; }

Instance read_instance(Reader& reader);
std::string write_instance(const Instance& instance);

}  // namespace psearch::unlock
