// A sliding game of any size, which the domains `tiles` and `triangle` pose their instances on. It plays in a 64-bit
// word if the board fits one, and otherwise in a 128-bit word.
#pragma once

#include <optional>

#include "psearch/psearch.hpp"
#include "sliding/game.hpp"

// The searches are compiled once, for all the domains that play this game.
PSEARCH_DECLARE_SEARCHES(sliding::Game<std::uint64_t>)
PSEARCH_DECLARE_SEARCHES(sliding::Game<sliding::WideWord>)

namespace sliding {

class AnySizeGame {
  public:
    using Space = Game<std::uint64_t>;

    explicit AnySizeGame(Layout layout)
        : rules(std::move(layout)), cells_(rules.layout.size()), bits_(bits_per_cell(rules)) {
        if (cells_ * bits_ <= 64) {
            narrow_.emplace(rules);
        } else {
            wide_.emplace(rules);
        }
    }

    WideWord pack(const Labels& labels) const {
        return narrow_ ? sliding::pack<std::uint64_t>(labels, cells_, bits_)
                       : sliding::pack<WideWord>(labels, cells_, bits_);
    }
    Labels unpack(WideWord word) const { return sliding::unpack(word, cells_, bits_); }

    template <class Stage>
    void pose(WideWord word, Stage& stage) const {
        narrow_ ? stage.start(*narrow_, static_cast<std::uint64_t>(word)) : stage.start(*wide_, word);
    }

    WideWord scramble(psearch::Random& random, int moves) const {
        return narrow_ ? psearch::scramble(*narrow_, random, moves) : psearch::scramble(*wide_, random, moves);
    }

    const Rules rules;

  private:
    int cells_;
    int bits_;
    std::optional<Game<std::uint64_t>> narrow_;
    std::optional<Game<WideWord>> wide_;
};

}  // namespace sliding
