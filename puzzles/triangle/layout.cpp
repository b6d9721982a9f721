#include "layout.hpp"

#include <fmt/format.h>

namespace triangle {
namespace {

using sliding::BlankTracking;

/// Each pattern has a class for each label from 1, as in `PatternSpec`. The mirror maps every row to itself, so reading
/// a table through it would give the same value.
struct TableLevel {
    BlankTracking blank;
    std::vector<std::string_view> patterns;
};

/// From the smallest; the last serves for any higher level. Additive patterns miss the moves that bring the blank to a
/// tile, so up to six rows it is far better to keep the blank, merge labels, and take the greatest value. Beyond, those
/// grow too large.
std::vector<TableLevel> table_levels(int rows) {
    switch (rows) {
        case 2: return {{BlankTracking::cell, {"."}}};
        case 3: return {{BlankTracking::cell, {"a."}}};
        case 4: return {{BlankTracking::cell, {"a.b"}}};
        case 5: return {{BlankTracking::region, {"ab..", "..ab"}}, {BlankTracking::cell, {"ab.c"}}};
        case 6:
            return {{BlankTracking::region, {"ab...", "..a..", "...a.", "....a"}},
                    {BlankTracking::region, {"ab...", "..a..", "...ab"}},
                    {BlankTracking::cell, {"aab..", "aa..b", "...ab", "abb.."}}};
        case 7:
            return {{BlankTracking::nothing, {"ab....", "..a...", "...a..", "....a.", ".....a"}},
                    {BlankTracking::region, {"ab....", "..a...", "...a..", "....a.", ".....a"}},
                    {BlankTracking::region, {"ab....", "..ab..", "....a.", ".....a"}}};
        default: return {{BlankTracking::nothing, {"ab.....", "..a....", "...a...", "....a..", ".....a.", "......a"}}};
    }
}

sliding::PatternSums pattern_sums(int rows, int level) {
    const std::vector<TableLevel> all = table_levels(rows);
    const TableLevel& chosen = all[std::min<std::size_t>(level, all.size() - 1)];
    sliding::PatternSums sums;
    for (const std::string_view pattern : chosen.patterns) {
        std::string classes = ".";
        for (int label = 1; label < rows; ++label) classes.append(label + 1, pattern[label - 1]);
        if (sums.empty() || chosen.blank == BlankTracking::cell) sums.emplace_back();
        sums.back().push_back({classes, chosen.blank, {}});
    }
    return sums;
}

}  // namespace

sliding::Layout layout(int rows) {
    const auto cell_at = [rows](int row, int column) {
        return 0 <= column && column <= row && row < rows ? row * (row + 1) / 2 + column : sliding::nowhere;
    };
    sliding::Layout board{fmt::format("{} rows", rows), {}, {"UL", "DR", "UR", "DL"}, [rows](int level) {
                              return pattern_sums(rows, level);
                          }};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column <= row; ++column) {
            board.cells.push_back({{cell_at(row - 1, column - 1), cell_at(row + 1, column + 1),
                                    cell_at(row - 1, column), cell_at(row + 1, column)},
                                   column + (rows - 1 - row) / 2.0,
                                   static_cast<double>(row),
                                   row});
        }
    }
    return board;
}

}  // namespace triangle
