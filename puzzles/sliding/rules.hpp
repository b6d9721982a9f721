// What a sliding game knows that does not depend on how a board is packed.
#pragma once

#include <vector>

#include "psearch/domain/picture.hpp"
#include "psearch/domain/random.hpp"
#include "sliding/layout.hpp"

namespace sliding {

class Rules {
  public:
    explicit Rules(Layout its_layout);

    Labels goal() const;
    /// `labels` must hold the goal's tiles.
    bool solvable(const Labels& labels) const;
    /// Uniform over the solvable boards.
    Labels random(psearch::Random& random) const;
    /// The moves that a tile needs to get from a cell to the nearest of its homes.
    int distance(int label, int cell) const { return distances_[label][cell]; }
    psearch::Picture draw(const Labels& labels) const;

    const Layout layout;
    int labels = 0;  // one more than the highest

  private:
    std::array<std::array<std::uint8_t, most_cells>, most_labels> distances_{};
    std::array<int, most_labels> home_{};
    std::vector<std::pair<int, int>> dead_ends_;  // each with its exit
};

}  // namespace sliding
