// The pieces grow from single cells by straight lines, which makes hooks, pockets and rings.
#include "unlock/pieces/generator.hpp"

#include <algorithm>
#include <bitset>

#include "unlock/pieces/moves.hpp"
#include "unlock/pieces/shape.hpp"

namespace psearch::unlock {
namespace {

class GrowingPieces {
  public:
    GrowingPieces(int pieces, int side) : side_(side), pieces_(pieces) {}

    int cell_count() const { return static_cast<int>(taken_.count()); }

    /// False if the place is taken or outside the square.
    bool add_cell(int piece, int x, int y) {
        if (std::min(x, y) < 0 || std::max(x, y) >= side_ || taken_[y * side_ + x]) return false;
        taken_[y * side_ + x] = true;
        pieces_[piece].push_back({std::uint8_t(piece), std::uint8_t(x), std::uint8_t(y)});
        return true;
    }

    /// Adds a straight line of cells, mostly from where the piece's last one ended, so that it winds around the others.
    void add_line(Random& random, int piece) {
        const Instance& cells = pieces_[piece];
        const PieceCell from = random.below(8) == 0 ? cells[random.below(cells.size())] : cells.back();
        const Offset step = steps[random.below(directions)];
        const int length = random.between(1, side_ / 2 + 1);
        for (int i = 1; i <= length; ++i) {
            if (!add_cell(piece, from.x + i * step.x, from.y + i * step.y)) break;
        }
    }

    /// Moved to touch both axes, as an instance that is read does.
    Instance instance() const {
        Instance cells;
        for (const Instance& piece : pieces_) cells.insert(cells.end(), piece.begin(), piece.end());
        const Shape whole(cells);
        for (PieceCell& cell : cells)
            cell = {cell.piece, std::uint8_t(cell.x - whole.x), std::uint8_t(cell.y - whole.y)};
        return cells;
    }

  private:
    int side_;
    std::vector<Instance> pieces_;
    std::bitset<std::size_t{most_span} * most_span> taken_;
};

Instance grow_pieces(Random& random, int pieces, int side) {
    GrowingPieces grown(pieces, side);
    for (int piece = 0; piece < pieces;) {
        const int x = random.below(side);
        const int y = random.below(side);
        if (grown.add_cell(piece, x, y)) ++piece;
    }
    const int wanted = side * side * random.between(45, 75) / 100;
    for (int turn = 0; turn < 8 * wanted && grown.cell_count() < wanted; ++turn) grown.add_line(random, turn % pieces);
    return grown.instance();
}

/// The number of pieces whose box overlaps another's.
int count_overlapping(const Instance& instance) {
    const auto shapes = shapes_of(instance);
    return static_cast<int>(std::count_if(shapes.begin(), shapes.end(), [&](const Shape& shape) {
        return std::any_of(shapes.begin(), shapes.end(),
                           [&](const Shape& other) { return &other != &shape && shape.overlaps(other); });
    }));
}

}  // namespace

Instance random_instance(Random& random, int pieces, int side) {
    // A crowded square seldom has every box overlap another, so fewer will do as the attempts go on.
    constexpr int attempts_per_easing = 64;
    for (int attempt = 0;; ++attempt) {
        Instance instance = grow_pieces(random, pieces, side);
        if (pieces == 1 || count_overlapping(instance) >= std::max(2, pieces - attempt / attempts_per_easing)) {
            return instance;
        }
    }
}

}  // namespace psearch::unlock
