// The 8-, 15- and 24-puzzle, and their rectangular kin.
#include <fmt/format.h>

#include <mutex>

#include "notation.hpp"
#include "psearch/psearch.hpp"
#include "sliding/board.hpp"

namespace tiles {

class Tiles {
  public:
    struct Instance {
        std::array<std::uint64_t, 2> halves;
        Size size;
    };
    using Space = sliding::Board::Space;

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
        const Written written = read_board(reader, size_);
        return instance(written.size, board(written.size).pack(written.labels));
    }

    std::string write(const Instance& one) const { return write_board({one.size, board(one.size).unpack(word(one))}); }

    template <class Stage>
    void pose(const Instance& one, Stage& stage) const {
        board(one.size).pose(word(one), stage);
    }

    Instance solved() const { return instance(size(), board(size()).pack(board(size()).rules.goal())); }

    Instance random(psearch::Random& random) const {
        require_goal();
        return instance(size(), board(size()).pack(board(size()).rules.random(random)));
    }

    Instance scramble(psearch::Random& random, int moves) const {
        require_goal();
        return instance(size(), board(size()).scramble(random, moves));
    }

    std::string_view suspicion(const Instance& one) const {
        const sliding::Labels labels = board(one.size).unpack(word(one));
        if (board(one.size).rules.solvable(labels) || !board(one.size, !blank_last_).rules.solvable(labels)) return {};
        return blank_last_ ? "every board is unsolvable with --goal blank-last, but solvable with --goal blank-first"
                           : "every board is unsolvable with --goal blank-first, but solvable with --goal blank-last";
    }

  private:
    static constexpr int longest_side = most_cells / 2;

    struct LazyBoard {
        std::once_flag made;
        std::unique_ptr<sliding::Board> board;
    };

    [[noreturn]] static void refuse_goal(const std::string& cause) {
        throw psearch::UsageError(cause +
                                  ": give --goal blank-first if the solved board is 0 1 2 3 ..., as in Korf's "
                                  "instances, or --goal blank-last if it is 1 2 3 ... 0, as in the toy");
    }
    void require_goal() const {
        if (goal_.empty()) refuse_goal("tiles has two goals in common use");
    }

    static Instance instance(Size size, sliding::Wide word) {
        return {std::bit_cast<decltype(Instance::halves)>(word), size};
    }
    static sliding::Wide word(const Instance& one) { return std::bit_cast<sliding::Wide>(one.halves); }
    Size size() const { return size_.value_or(Size{4, 4}); }

    const sliding::Board& board(Size size) const { return board(size, blank_last_); }
    const sliding::Board& board(Size size, bool blank_last) const {
        LazyBoard& lazy = boards_[blank_last][size.width][size.height];
        std::call_once(lazy.made, [&] { lazy.board = std::make_unique<sliding::Board>(layout(size, blank_last)); });
        return *lazy.board;
    }

    std::string goal_;
    std::string size_text_;
    bool blank_last_ = false;
    std::optional<Size> size_;
    mutable std::array<std::array<std::array<LazyBoard, longest_side + 1>, longest_side + 1>, 2> boards_;
};

}  // namespace tiles

PSEARCH_DOMAIN(tiles, ::tiles::Tiles)
