// The 8-, 15- and 24-puzzle, and the same on rectangular boards.
#include <fmt/format.h>

#include <mutex>

#include "notation.hpp"
#include "psearch/psearch.hpp"
#include "sliding/any_size_game.hpp"

namespace tiles {

class Tiles {
  public:
    struct Instance {
        std::array<std::uint64_t, 2> halves;
        BoardSize size;
    };
    using Space = sliding::AnySizeGame::Space;

    static constexpr std::string_view summary = "the 8-, 15- and 24-puzzle, and rectangles of up to 25 cells";

    void options(psearch::Options& options) {
        options.add("--goal", goal_, "blank-first (0 1 2 ...) or blank-last (1 2 ... 0); required");
        options.add("--size", size_text_, "WxH; squares from 3x3 are recognised in input, and otherwise it is 4x4");
    }

    void prepare() {
        if (!size_text_.empty()) size_ = parse_size(size_text_);
        if (!goal_.empty() && goal_ != "blank-first" && goal_ != "blank-last")
            refuse_goal("'" + goal_ + "' is no goal");
        blank_last_ = goal_ == "blank-last";
    }

    Instance read(psearch::Reader& reader) const {
        require_goal();
        const ParsedBoard parsed = read_board(reader, size_);
        return instance(parsed.size, game(parsed.size).pack(parsed.labels));
    }

    std::string write(const Instance& one) const { return write_board({one.size, game(one.size).unpack(word(one))}); }

    template <class Stage>
    void pose(const Instance& one, Stage& stage) const {
        game(one.size).pose(word(one), stage);
    }

    Instance solved() const { return instance(size(), game(size()).pack(game(size()).rules.goal())); }

    Instance random(psearch::Random& random) const {
        require_goal();
        return instance(size(), game(size()).pack(game(size()).rules.random(random)));
    }

    Instance scramble(psearch::Random& random, int moves) const {
        require_goal();
        return instance(size(), game(size()).scramble(random, moves));
    }

    std::string_view suspicion(const Instance& one) const {
        const sliding::Labels labels = game(one.size).unpack(word(one));
        if (game(one.size).rules.solvable(labels) || !game(one.size, !blank_last_).rules.solvable(labels)) return {};
        return blank_last_ ? "every board is unsolvable with --goal blank-last, but solvable with --goal blank-first"
                           : "every board is unsolvable with --goal blank-first, but solvable with --goal blank-last";
    }

  private:
    static constexpr int longest_side = most_cells / 2;

    struct LazyGame {
        std::once_flag made;
        std::unique_ptr<sliding::AnySizeGame> game;
    };

    [[noreturn]] static void refuse_goal(const std::string& cause) {
        throw psearch::UsageError(cause +
                                  ": give --goal blank-first if the solved board is 0 1 2 3 ..., as in Korf's "
                                  "instances, or --goal blank-last if it is 1 2 3 ... 0, as in the toy");
    }
    void require_goal() const {
        if (goal_.empty()) refuse_goal("tiles has two goals in common use");
    }

    static Instance instance(BoardSize size, sliding::WideWord word) {
        return {std::bit_cast<decltype(Instance::halves)>(word), size};
    }
    static sliding::WideWord word(const Instance& one) { return std::bit_cast<sliding::WideWord>(one.halves); }
    BoardSize size() const { return size_.value_or(BoardSize{4, 4}); }

    const sliding::AnySizeGame& game(BoardSize size) const { return game(size, blank_last_); }
    const sliding::AnySizeGame& game(BoardSize size, bool blank_last) const {
        LazyGame& lazy = games_[blank_last][size.width][size.height];
        std::call_once(lazy.made,
                       [&] { lazy.game = std::make_unique<sliding::AnySizeGame>(layout(size, blank_last)); });
        return *lazy.game;
    }

    std::string goal_;
    std::string size_text_;
    bool blank_last_ = false;
    std::optional<BoardSize> size_;
    mutable std::array<std::array<std::array<LazyGame, longest_side + 1>, longest_side + 1>, 2> games_;
};

}  // namespace tiles

PSEARCH_DOMAIN(tiles, ::tiles::Tiles)
