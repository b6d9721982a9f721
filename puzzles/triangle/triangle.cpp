// The triangle puzzle: label r belongs in row r, and the blank at the top.
#include <fmt/format.h>

#include "layout.hpp"
#include "psearch/psearch.hpp"
#include "sliding/board.hpp"

namespace triangle {

class Triangle {
  public:
    using Instance = sliding::Wide;
    using Space = sliding::Board::Space;

    static constexpr std::string_view summary = "slide tiles in a triangle until each row holds its own label";
    static constexpr bool counted = true;

    void options(psearch::Options& options) { options.add("--rows", rows_, 2, 8, "Rows of the triangle"); }

    void prepare() {
        board_ = std::make_unique<sliding::Board>(layout(rows_));
        cells_ = board_->rules.layout.size();
        goal_census_ = census(board_->rules.goal());
    }

    /// The contest's limit.
    psearch::Cost default_max_cost() const { return rows_ == 6 ? 20 : psearch::infinite; }

    Instance read(psearch::Reader& reader) const {
        sliding::Labels labels{};
        reader.numbers("a label", {labels.data(), static_cast<std::size_t>(cells_)}, rows_ - 1);
        for (std::uint64_t found = census(labels), label = 0; found != goal_census_; ++label) {
            const std::uint64_t count = found >> 8 * label & 0xffU;
            if (count == label + 1) continue;
            reader.fail(fmt::format("the count of label {} is {}, but a board of {} rows has {}", label, count, rows_,
                                    label + 1));
        }
        return board_->pack(labels);
    }

    std::string write(Instance instance) const {
        const sliding::Labels labels = board_->unpack(instance);
        std::string text;
        for (int row = 0, cell = 0; row < rows_; ++row) {
            for (int column = 0; column <= row; ++column) {
                text += static_cast<char>('0' + labels[cell++]);
                text += column < row ? ' ' : '\n';
            }
        }
        return text;
    }

    template <class Stage>
    void pose(Instance instance, Stage& stage) const {
        board_->pose(instance, stage);
    }

    Instance solved() const { return board_->pack(board_->rules.goal()); }
    Instance random(psearch::Random& random) const { return board_->pack(board_->rules.random(random)); }
    Instance scramble(psearch::Random& random, int moves) const { return board_->scramble(random, moves); }

  private:
    /// Byte r is the count of label r.
    std::uint64_t census(const sliding::Labels& labels) const {
        std::uint64_t counts = 0;
        for (int cell = 0; cell < cells_; ++cell) counts += std::uint64_t{1} << 8 * labels[cell];
        return counts;
    }

    int rows_ = 6;
    int cells_ = 0;
    std::uint64_t goal_census_ = 0;
    std::unique_ptr<sliding::Board> board_;
};

}  // namespace triangle

PSEARCH_DOMAIN(triangle, ::triangle::Triangle)
