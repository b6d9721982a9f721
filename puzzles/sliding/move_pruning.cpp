#include "sliding/move_pruning.hpp"

#include <numeric>
#include <utility>

namespace sliding {
namespace {

/// The game with all tiles distinct, even if the real one has several with one label. Two walks that agree here agree
/// on every board.
class DistinctTiles {
  public:
    struct State {
        Labels tiles;  // each is named by the cell where it began, as is the blank
        std::uint8_t blank;
    };
    using Move = sliding::Move;

    /// A move into a dead end can only be undone, and no goal has the blank there, so those are left out.
    explicit DistinctTiles(const Layout& layout) : moves_(layout.size()) {
        for (int move = 0; move < layout.size() * directions; ++move) {
            const int target = layout.target(move);
            if (target == nowhere || layout.dead_end_exit(target) != nowhere) continue;
            moves_[move / directions].push_back({static_cast<Move>(move), static_cast<std::uint8_t>(target)});
        }
    }

    static int context(const State& state) { return state.blank; }

    template <class Visit>
    void successors(const State& state, Visit&& visit) const {
        for (const auto [move, target] : moves_[state.blank]) {
            State next{state.tiles, target};
            std::swap(next.tiles[state.blank], next.tiles[target]);
            visit(move, next);
        }
    }

  private:
    struct BlankMove {
        Move move;
        std::uint8_t target;
    };

    std::vector<std::vector<BlankMove>> moves_;  // by the blank's cell
};

}  // namespace

psearch::MovePruning<Move> make_move_pruning(const Layout& layout) {
    std::vector<DistinctTiles::State> generic_states(layout.size());
    for (int blank = 0; blank < layout.size(); ++blank) {
        std::iota(generic_states[blank].tiles.begin(), generic_states[blank].tiles.end(), 0);
        generic_states[blank].blank = blank;
    }
    // Apart from a move and its inverse, no duplicate is shorter than six moves.
    return {DistinctTiles(layout), std::move(generic_states), {2, 6, 8, 10, 12, 14}};
}

}  // namespace sliding
