#include "layout.hpp"

#include <fmt/format.h>

namespace triangle {
namespace {

using sliding::Blank;

/// Each pattern has a class for each label from 1, as in `Cut`. The mirror maps every row to itself, so reading a
/// table through it would give the same value.
struct Recipe {
    Blank blank;
    std::vector<std::string_view> patterns;
};

/// From the smallest; the last serves for any higher level. Additive patterns miss the blank's own travels, so up to
/// six rows it is far better to keep the blank, merge labels, and take the greatest value. Beyond, those grow too
/// large.
std::vector<Recipe> recipes(int rows) {
    switch (rows) {
        case 2: return {{Blank::cell, {"."}}};
        case 3: return {{Blank::cell, {"a."}}};
        case 4: return {{Blank::cell, {"a.b"}}};
        case 5: return {{Blank::region, {"ab..", "..ab"}}, {Blank::cell, {"ab.c"}}};
        case 6:
            return {{Blank::region, {"ab...", "..a..", "...a.", "....a"}},
                    {Blank::region, {"ab...", "..a..", "...ab"}},
                    {Blank::cell, {"aab..", "aa..b", "...ab", "abb.."}}};
        case 7:
            return {{Blank::nothing, {"ab....", "..a...", "...a..", "....a.", ".....a"}},
                    {Blank::region, {"ab....", "..a...", "...a..", "....a.", ".....a"}},
                    {Blank::region, {"ab....", "..ab..", "....a.", ".....a"}}};
        default: return {{Blank::nothing, {"ab.....", "..a....", "...a...", "....a..", ".....a.", "......a"}}};
    }
}

sliding::Cuts cuts(int rows, int level) {
    const std::vector<Recipe> all = recipes(rows);
    const Recipe& recipe = all[std::min<std::size_t>(level, all.size() - 1)];
    sliding::Cuts sums;
    for (const std::string_view pattern : recipe.patterns) {
        std::string classes = ".";
        for (int label = 1; label < rows; ++label) classes.append(label + 1, pattern[label - 1]);
        if (sums.empty() || recipe.blank == Blank::cell) sums.emplace_back();
        sums.back().push_back({classes, recipe.blank, {}});
    }
    return sums;
}

}  // namespace

sliding::Layout layout(int rows) {
    const auto cell_at = [rows](int row, int column) {
        return 0 <= column && column <= row && row < rows ? row * (row + 1) / 2 + column : sliding::nowhere;
    };
    sliding::Layout board{
        fmt::format("{} rows", rows), {}, {"UL", "DR", "UR", "DL"}, [rows](int level) { return cuts(rows, level); }};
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
