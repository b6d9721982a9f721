#include "layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "psearch/domain/abstraction.hpp"

namespace tiles {
namespace {

/// Each cell's group, for the blank-first goal. Tiles that are near each other get most in each other's way.
std::string partition(BoardSize size, int level) {
    if (size.width == 4 && size.height == 4) {
        constexpr std::array groups{".011001122332233", ".011001100212222", ".011001100110222", ".011001100110011"};
        return groups.at(level);
    }
    // The partition of Korf and Felner 2002.
    if (size.width == 5 && size.height == 5 && level >= 2) return ".001100011220112233322333";

    // Strips two cells wide, cut into groups of about equal size.
    const int tiles = size.cells() - 1;
    const std::array largest{4, 5, 6, tiles <= 15 ? 8 : tiles <= 19 ? 7 : 6};
    const int most = level > 0 && tiles <= 8 ? 8 : largest.at(level);
    const int groups = (tiles + most - 1) / most;
    const auto [narrow, broad] = std::minmax(size.width, size.height);
    std::string group_of(size.cells(), '.');
    int placed = -1;
    for (unsigned strip = 0; strip < narrow; strip += 2) {
        for (unsigned step = 0; step < broad; ++step) {
            const unsigned along = strip % 4 == 0 ? step : broad - 1 - step;
            for (unsigned across = strip; across < std::min(strip + 2, narrow); ++across, ++placed) {
                const unsigned cell = size.width == narrow ? along * size.width + across : across * size.width + along;
                if (cell != 0) group_of[cell] = static_cast<char>('0' + placed * groups / tiles);
            }
        }
    }
    return group_of;
}

/// A half turn makes one goal the other, so both use the same tables. A square is also read through its diagonal.
sliding::PatternSums pattern_sums(BoardSize size, bool blank_last, int level) {
    const std::string group_of = partition(size, level);
    const int groups = *std::max_element(group_of.begin(), group_of.end()) - '0' + 1;
    const bool reflect = size.width == size.height && groups > 1 && 2 * groups <= psearch::most_lookups;
    sliding::PatternSums sums(reflect ? 2 : 1);
    for (std::size_t reflected = 0; reflected < sums.size(); ++reflected) {
        std::vector<int> symmetry;
        for (int cell = 0; cell < size.cells(); ++cell) {
            const unsigned turned = blank_last ? size.cells() - 1 - cell : cell;
            symmetry.push_back(
                static_cast<int>(reflected == 0 ? turned : turned % size.width * size.width + turned / size.width));
        }
        for (int group = 0; group < groups; ++group) {
            std::string classes;
            char next = 'a';
            for (const char own : group_of) classes += own == '0' + group ? next++ : '.';
            sums[reflected].push_back({classes, sliding::BlankTracking::region, symmetry});
        }
    }
    return sums;
}

}  // namespace

sliding::Layout layout(BoardSize size, bool blank_last) {
    const auto width = static_cast<int>(size.width);
    const auto cell_at = [&](int x, int y) {
        return 0 <= x && x < width && 0 <= y && y * width < size.cells() ? y * width + x : sliding::nowhere;
    };
    sliding::Layout board{
        fmt::format("{}x{}", size.width, size.height), {}, {"U", "D", "L", "R"}, [size, blank_last](int level) {
            return pattern_sums(size, blank_last, level);
        }};
    for (int cell = 0; cell < size.cells(); ++cell) {
        const int x = cell % width;
        const int y = cell / width;
        board.cells.push_back({{cell_at(x, y - 1), cell_at(x, y + 1), cell_at(x - 1, y), cell_at(x + 1, y)},
                               static_cast<double>(x),
                               static_cast<double>(y),
                               blank_last ? (cell + 1) % size.cells() : cell});
    }
    return board;
}

}  // namespace tiles
