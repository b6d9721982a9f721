// The triangle puzzle: label r belongs in row r, and the blank at the top.
#include <fmt/format.h>

#include "layout.hpp"
#include "psearch/psearch.hpp"
#include "sliding/any_size_game.hpp"

namespace triangle {

class Triangle {
  public:
    using Instance = sliding::WideWord;
    using Space = sliding::AnySizeGame::Space;

    static constexpr std::string_view summary = "slide tiles in a triangle until each row holds its own label";
    static constexpr bool counted = true;

    void options(psearch::Options& options) { options.add("--rows", rows_, 2, 8, "Rows of the triangle"); }

    void prepare() {
        game_ = std::make_unique<sliding::AnySizeGame>(layout(rows_));
        cells_ = game_->rules.layout.size();
        goal_counts_ = count_labels(game_->rules.goal());
    }

    /// The contest's limit.
    psearch::Cost default_max_cost() const { return rows_ == 6 ? 20 : psearch::infinite; }

    Instance read(psearch::Reader& reader) const {
        sliding::Labels labels{};
        reader.numbers("a label", {labels.data(), static_cast<std::size_t>(cells_)}, rows_ - 1);
        for (std::uint64_t found = count_labels(labels), label = 0; found != goal_counts_; ++label) {
            const std::uint64_t count = found >> 8 * label & 0xffU;
            if (count == label + 1) continue;
            reader.fail(fmt::format("the count of label {} is {}, but a board of {} rows has {}", label, count, rows_,
                                    label + 1));
        }
        return game_->pack(labels);
    }

    std::string write(Instance instance) const {
        const sliding::Labels labels = game_->unpack(instance);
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
        game_->pose(instance, stage);
    }

    Instance solved() const { return game_->pack(game_->rules.goal()); }
    Instance random(psearch::Random& random) const { return game_->pack(game_->rules.random(random)); }
    Instance scramble(psearch::Random& random, int moves) const { return game_->scramble(random, moves); }

  private:
    /// Byte r is the count of label r.
    std::uint64_t count_labels(const sliding::Labels& labels) const {
        std::uint64_t counts = 0;
        for (int cell = 0; cell < cells_; ++cell) counts += std::uint64_t{1} << 8 * labels[cell];
        return counts;
    }

    int rows_ = 6;
    int cells_ = 0;
    std::uint64_t goal_counts_ = 0;
    std::unique_ptr<sliding::AnySizeGame> game_;
};

}  // namespace triangle

PSEARCH_DOMAIN(triangle, ::triangle::Triangle)
