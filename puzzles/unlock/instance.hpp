// An instance as it is read, written and generated: the cells of its pieces.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "psearch/domain/random.hpp"
#include "psearch/domain/reader.hpp"

namespace psearch::unlock {

inline constexpr int most_pieces = 16;
/// The cells of an instance fit a square of this side, so a row of them fits a word.
inline constexpr int most_span = 64;

struct Cell {
    std::uint8_t piece;  // from 0
    std::uint8_t x;      // both below `most_span`
    std::uint8_t y;

    bool operator==(const Cell&) const = default;
};

/// In order of piece, and every piece has a cell.
using Instance = std::vector<Cell>;

inline int count_pieces(const Instance& instance) { return instance.back().piece + 1; }

Instance read_instance(Reader& reader);
std::string write_instance(const Instance& instance);

/// Connected pieces in a square, not yet apart if there are several. The square has `room_a_piece` cells for each.
Instance random_instance(Random& random, int pieces, int side);
inline constexpr int room_a_piece = 4;

/// The next proper subset of the pieces that may be locked; see `Relaxable`.
std::optional<Instance> next_suspect(const Instance& instance, std::uint64_t& cursor);

}  // namespace psearch::unlock
