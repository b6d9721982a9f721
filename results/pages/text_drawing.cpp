#include "psearch/results/pages/text_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "psearch/domain/types.hpp"

namespace psearch::results {
namespace {

/// Light backgrounds among a terminal's 256 colours, in the order of the page's.
constexpr std::array palette{111, 215, 114, 210, 183, 222, 80, 218, 149, 180, 147, 152, 209, 187, 175, 250};
constexpr std::string_view frame_gap = "   ";
constexpr double most_squares_across = 4096;

/// One grid for all the frames, so that what does not move stays in its place.
class CharacterGrid {
  public:
    CharacterGrid(const SolutionFrames& solution, bool coloured) : coloured_(coloured) {
        double right = -left_;
        double bottom = -top_;
        for (const Picture& frame : solution.frames) {
            for (const Square& square : frame) {
                left_ = std::min(left_, square.x);
                right = std::max(right, square.x);
                top_ = std::min(top_, square.y);
                bottom = std::max(bottom, square.y);
                if (!square.label.empty()) cell_ = std::max(cell_, (square.label.size() + 2) / 2 * 2);
            }
        }
        if (right < left_) return;
        if (!(right - left_ < most_squares_across && bottom - top_ < most_squares_across)) {
            throw UsageError("the picture is too large for a terminal; draw it with -o PAGE.html");
        }
        width_ = column_of(right) + cell_;
        height_ = std::lround(bottom - top_) + 1;
    }

    std::size_t width() const { return width_; }

    /// Lines that each fill `width` columns.
    std::vector<std::string> draw(Picture picture, std::size_t width) const {
        std::stable_sort(picture.begin(), picture.end(), [](const Square& a, const Square& b) { return a.x < b.x; });
        std::vector<std::string> lines(height_);
        std::vector<std::size_t> filled(height_);
        for (const Square& square : picture) {
            const std::size_t row = std::lround(square.y - top_);
            const std::size_t column = column_of(square.x);
            if (column < filled[row]) continue;
            lines[row].append(column - filled[row], ' ').append(paint(square));
            filled[row] = column + cell_;
        }
        for (std::size_t row = 0; row < height_; ++row) lines[row].append(width - filled[row], ' ');
        return lines;
    }

  private:
    std::size_t column_of(double x) const { return std::lround((x - left_) * static_cast<double>(cell_)); }

    std::string paint(const Square& square) const {
        const auto colour = static_cast<unsigned>(square.colour);
        if (coloured_) {
            return fmt::format("\x1B[38;5;16;48;5;{}m{:^{}}\x1B[0m", palette.at(colour % palette.size()), square.label,
                               cell_);
        }
        if (square.label.empty())
            return fmt::format("{0}{0}{1:{2}}", static_cast<char>('a' + colour % 26), "", cell_ - 2);
        return fmt::format("{:>{}}{}", square.label, cell_ - 1, ' ');
    }

    bool coloured_;
    double left_ = std::numeric_limits<double>::infinity();
    double top_ = std::numeric_limits<double>::infinity();
    std::size_t cell_ = 2;  // columns a square: even, for the sake of half squares
    std::size_t width_ = 0;
    std::size_t height_ = 0;
};

}  // namespace

std::string draw_as_text(const SolutionFrames& solution, int columns, bool coloured) {
    const CharacterGrid grid(solution, coloured);
    std::vector<std::string> captions{"start"};
    for (const std::string& move : solution.moves) captions.push_back(fmt::format("{}: {}", captions.size(), move));
    std::size_t width = grid.width();
    for (const std::string& caption : captions) width = std::max(width, caption.size());
    const std::size_t abreast = std::max<std::size_t>(1, (columns + frame_gap.size()) / (width + frame_gap.size()));

    std::string text = fmt::format("{}: {}\n", solution.title, solution.outcome);
    for (std::size_t first = 0; first < solution.frames.size(); first += abreast) {
        std::vector<std::string> rows;
        for (std::size_t i = first; i < std::min(first + abreast, solution.frames.size()); ++i) {
            std::vector<std::string> lines = grid.draw(solution.frames[i], width);
            lines.insert(lines.begin(), fmt::format("{:{}}", captions.at(i), width));
            rows.resize(lines.size());
            for (std::size_t row = 0; row < rows.size(); ++row) rows[row].append(lines[row]).append(frame_gap);
        }
        text += '\n';
        for (const std::string& row : rows) text.append(row, 0, row.find_last_not_of(' ') + 1).append("\n");
    }
    return text;
}

}  // namespace psearch::results
