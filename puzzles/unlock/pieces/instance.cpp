#include "unlock/pieces/instance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>

namespace psearch::unlock {
namespace {

constexpr int most_cells = most_span * most_span;

/// The range of one coordinate so far.
struct Extent {
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    std::int64_t most = std::numeric_limits<std::int64_t>::min();

    /// False if that makes it too wide.
    bool include(std::int64_t value) {
        least = std::min(least, value);
        most = std::max(most, value);
        return static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least) < most_span;
    }
};

/// Within the span, coordinates differ exactly when their remainders do.
std::uint8_t wrapped(std::uint64_t coordinate) { return coordinate % most_span; }

/// Cells that know their piece but not yet their place.
Instance read_counts(Reader& reader) {
    const auto counts = reader.line("the cell count of each piece");
    if (counts.size() > most_pieces) {
        reader.fail(fmt::format("{} pieces, but the limit is {} (an instance starts with a line of cell counts)",
                                counts.size(), most_pieces));
    }
    std::int64_t total = 0;
    for (const std::int64_t count : counts) {
        if (count < 1) {
            reader.fail(fmt::format("a piece of {} cells (an instance starts with a line of cell counts)", count));
        }
        if (count > most_cells - total) {
            reader.fail(fmt::format("more cells than the {} that fit a span of {}", most_cells, most_span));
        }
        total += count;
    }
    Instance cells(total);
    auto cell = cells.begin();
    for (std::size_t piece = 0; piece < counts.size(); ++piece) {
        for (const auto end = cell + counts[piece]; cell != end; ++cell) cell->piece = piece;
    }
    return cells;
}

}  // namespace

Instance read_instance(Reader& reader) {
    Instance cells = read_counts(reader);
    std::array<std::uint64_t, most_span> taken{};
    Extent across;
    Extent up;
    std::span<const std::int64_t> numbers;
    for (PieceCell& cell : cells) {
        if (numbers.empty()) numbers = reader.line("a cell's x and y");
        if (numbers.size() % 2 != 0) {
            reader.fail(fmt::format("expected x and y for a cell of piece {}, but the line has {} number{}",
                                    cell.piece + 1, numbers.size(), numbers.size() == 1 ? "" : "s"));
        }
        const std::int64_t x = numbers[0];
        const std::int64_t y = numbers[1];
        numbers = numbers.subspan(2);
        if (!across.include(x) || !up.include(y)) {
            reader.fail(fmt::format("the cell at {} {} makes the pieces span more than {} cells", x, y, most_span));
        }
        cell.x = wrapped(x);
        cell.y = wrapped(y);
        const std::uint64_t bit = std::uint64_t{1} << cell.x;
        if ((taken[cell.y] & bit) != 0) reader.fail(fmt::format("two cells at {} {}", x, y));
        taken[cell.y] |= bit;
    }
    if (!numbers.empty()) reader.fail(fmt::format("more cells than the {} that were announced", cells.size()));
    for (PieceCell& cell : cells) {
        cell.x = wrapped(cell.x - wrapped(across.least));
        cell.y = wrapped(cell.y - wrapped(up.least));
    }
    return cells;
}

std::string write_instance(const Instance& instance) {
    std::vector<int> counts(count_pieces(instance));
    for (const PieceCell& cell : instance) ++counts[cell.piece];
    std::string text = fmt::format("{}\n", fmt::join(counts, " "));
    for (const PieceCell& cell : instance) text += fmt::format("{} {}\n", cell.x, cell.y);
    return text;
}

}  // namespace psearch::unlock
