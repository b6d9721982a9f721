#include "notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "psearch/domain/types.hpp"

namespace tiles {
namespace {

using NumberLine = std::span<const std::int64_t>;

bool is_whole_board(NumberLine line) {
    std::uint64_t seen = 0;
    for (const std::int64_t tile : line) seen |= 0 <= tile && tile < std::ssize(line) ? std::uint64_t{1} << tile : 0;
    return seen + 1 == std::uint64_t{1} << line.size();
}

BoardSize recognise(const psearch::Reader& reader, NumberLine line) {
    for (std::uint32_t side = 3; side * side <= most_cells; ++side) {
        if (line.size() == side || line.size() == side * side || line.size() == side * side + 1) return {side, side};
    }
    reader.fail(fmt::format(
        "a line of {} numbers is no 3x3, 4x4 or 5x5 board, nor a row of one; for another size give --size WxH",
        line.size()));
}

}  // namespace

BoardSize parse_size(const std::string& text) {
    std::istringstream words(text);
    std::int64_t width = 0;
    std::int64_t height = 0;
    char by = 0;
    const bool read = words >> width >> by >> height && words.eof() && (by == 'x' || by == 'X');
    if (!read || std::min(width, height) < 2 || std::max(width, height) > most_cells || width * height > most_cells) {
        throw psearch::UsageError(
            fmt::format("--size must be WxH, with sides from 2 and at most {} cells, not '{}'", most_cells, text));
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

ParsedBoard read_board(psearch::Reader& reader, std::optional<BoardSize> stated) {
    NumberLine line = reader.line("a board");
    ParsedBoard board{stated ? *stated : recognise(reader, line), {}};
    const auto [width, height] = board.size;
    const std::size_t cells = board.size.cells();
    if (line.size() == cells + 1) {
        // Numbered lists of 3x3 boards reach the id 9 too, but not on their first line.
        if (!stated && cells == 9 && reader.is_first_instance() && is_whole_board(line)) {
            reader.fail("this line may be an id and a 3x3 board, or a board of ten cells; say which with --size");
        }
        reader.identify(std::to_string(line[0]));
        line = line.subspan(1);
    }
    const std::size_t per_line = line.size() == cells ? cells : width;
    std::array<bool, most_cells> seen{};
    for (std::size_t cell = 0;; line = reader.line("a row of the board")) {
        if (line.size() != per_line) {
            reader.fail(fmt::format("this line has {} numbers, but a {}x{} board has {} in a row, or {} on one line{}",
                                    line.size(), width, height, width, cells,
                                    stated ? "" : "; for another size give --size WxH"));
        }
        for (const std::int64_t tile : line) {
            if (tile < 0 || tile >= std::ssize(seen) || static_cast<std::size_t>(tile) >= cells) {
                reader.fail(fmt::format("a {}x{} board has tiles from 0 to {}, not {}{}", width, height, cells - 1,
                                        tile, stated ? "" : "; for another size give --size WxH"));
            }
            if (std::exchange(seen[tile], true)) reader.fail(fmt::format("tile {} appears twice", tile));
            board.labels[cell++] = static_cast<std::uint8_t>(tile);
        }
        if (cell == cells) return board;
    }
}

std::string write_board(const ParsedBoard& board) {
    return fmt::format("{}\n", fmt::join(board.labels.begin(), board.labels.begin() + board.size.cells(), " "));
}

}  // namespace tiles
