#include "layout.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <sstream>

namespace triangle {
namespace {

/// Sums are separated by spaces, and their terms by '+'. A term has a class for each label from 1, as in `Cut`.
/// A term that stands alone counts every move. The mirror maps each row to itself, so it would add no look-ups.
using Recipes = std::array<std::string_view, sliding::table_names.size()>;

Recipes recipes(int rows) {
    switch (rows) {
        case 2: return {};
        case 3: return {"a."};
        case 4: return {"a.b"};
        case 5: return {"ab..+..ab+", "ab.c"};
        case 6:
            return {"ab...+..a..+...a.+....a+", "abb.. a..b. ..a.b .a..b", "aab.. ..a.b a.b.b .a.b.",
                    "aab.. ..a.b a.b.b .a.b. a.ab. ...ab"};
        case 7:
            return {"a.....+.a....+..a...+...a..+....a.+.....a+", "ab....+..a...+...a..+....a.+.....a+",
                    "a..b..+.ab...+....a.+.....a+"};
        default: return {"a......-.a.....-..a....-...a...-....a..-.....a.-......a-"};
    }
}

sliding::Cuts cuts(int rows, int level) {
    const Recipes all = recipes(rows);
    while (level > 0 && all[level].empty()) --level;
    sliding::Cuts sums;
    const char* forced = std::getenv("RECIPE");
    std::istringstream words{std::string(forced ? forced : all[level])};
    for (std::string sum; words >> sum;) {
        sums.emplace_back();
        for (std::size_t term = 0; term < sum.size(); term += rows) {
            std::string classes = ".";
            for (int label = 1; label < rows; ++label) classes.append(label + 1, sum[term + label - 1]);
            const char joint =
                sum.size() < static_cast<std::size_t>(rows) ? ' ' : sum[std::min(term + rows - 1, sum.size() - 1)];
            sums.back().push_back({classes,
                                   joint == '+'   ? sliding::Blank::region
                                   : joint == '-' ? sliding::Blank::nothing
                                                  : sliding::Blank::cell,
                                   {}});
        }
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
