// A sliding game of any size, in the narrowest word that holds it: what a domain keeps, and poses its instances on.
#pragma once

#include <optional>

#include "psearch/erasure/typed_problem.hpp"
#include "sliding/game.hpp"

// The searches are compiled once, for all the domains that play this game.
extern template class psearch::TypedProblem<sliding::Game<std::uint64_t>>;
extern template class psearch::TypedProblem<sliding::Game<sliding::Wide>>;

namespace sliding {

class Board {
  public:
    using Space = Game<std::uint64_t>;

    explicit Board(Layout layout) : rules(std::move(layout)), cells_(rules.layout.size()), bits_(bits_per_cell(rules)) {
        if (cells_ * bits_ <= 64) {
            narrow_.emplace(rules);
        } else {
            wide_.emplace(rules);
        }
    }

    Wide pack(const Labels& labels) const {
        return narrow_ ? sliding::pack<std::uint64_t>(labels, cells_, bits_)
                       : sliding::pack<Wide>(labels, cells_, bits_);
    }
    Labels unpack(Wide word) const { return sliding::unpack(word, cells_, bits_); }

    template <class Stage>
    void pose(Wide word, Stage& stage) const {
        narrow_ ? stage.start(*narrow_, static_cast<std::uint64_t>(word)) : stage.start(*wide_, word);
    }

    Wide scramble(psearch::Random& random, int moves) const {
        return narrow_ ? psearch::scramble(*narrow_, random, moves) : psearch::scramble(*wide_, random, moves);
    }

    const Rules rules;

  private:
    int cells_;
    int bits_;
    std::optional<Game<std::uint64_t>> narrow_;
    std::optional<Game<Wide>> wide_;
};

}  // namespace sliding
