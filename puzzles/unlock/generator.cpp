// Random instances: the pieces grow from single cells by straight strokes, which makes hooks, pockets and rings.
#include <algorithm>
#include <bitset>

#include "instance.hpp"
#include "moves.hpp"
#include "shape.hpp"

namespace psearch::unlock {
namespace {

class Canvas {
  public:
    Canvas(int pieces, int side) : side_(side), pieces_(pieces) {}

    int painted() const { return static_cast<int>(taken_.count()); }

    /// False if the place is taken or off the canvas.
    bool paint(int piece, int x, int y) {
        if (std::min(x, y) < 0 || std::max(x, y) >= side_ || taken_[y * side_ + x]) return false;
        taken_[y * side_ + x] = true;
        pieces_[piece].push_back({std::uint8_t(piece), std::uint8_t(x), std::uint8_t(y)});
        return true;
    }

    /// Mostly from where the piece's last stroke ended, so that it winds around the others.
    void stroke(Random& random, int piece) {
        const Instance& cells = pieces_[piece];
        const Cell from = random.below(8) == 0 ? cells[random.below(cells.size())] : cells.back();
        const Offset step = steps[random.below(directions)];
        const int length = random.between(1, side_ / 2 + 1);
        for (int i = 1; i <= length; ++i) {
            if (!paint(piece, from.x + i * step.x, from.y + i * step.y)) break;
        }
    }

    /// Moved to touch both axes, as an instance that is read does.
    Instance instance() const {
        Instance cells;
        for (const Instance& piece : pieces_) cells.insert(cells.end(), piece.begin(), piece.end());
        const Shape whole(cells);
        for (Cell& cell : cells) cell = {cell.piece, std::uint8_t(cell.x - whole.x), std::uint8_t(cell.y - whole.y)};
        return cells;
    }

  private:
    int side_;
    std::vector<Instance> pieces_;
    std::bitset<std::size_t{most_span} * most_span> taken_;
};

Instance paint_pieces(Random& random, int pieces, int side) {
    Canvas canvas(pieces, side);
    for (int piece = 0; piece < pieces;) {
        const int x = random.below(side);
        const int y = random.below(side);
        if (canvas.paint(piece, x, y)) ++piece;
    }
    const int wanted = side * side * random.between(45, 75) / 100;
    for (int turn = 0; turn < 8 * wanted && canvas.painted() < wanted; ++turn) canvas.stroke(random, turn % pieces);
    return canvas.instance();
}

/// The number of pieces whose box overlaps another's.
int count_entangled(const Instance& instance) {
    const auto shapes = shapes_of(instance);
    return static_cast<int>(std::count_if(shapes.begin(), shapes.end(), [&](const Shape& shape) {
        return std::any_of(shapes.begin(), shapes.end(),
                           [&](const Shape& other) { return &other != &shape && shape.overlaps(other); });
    }));
}

}  // namespace

Instance random_instance(Random& random, int pieces, int side) {
    // A crowded square seldom entangles every piece, so the demand eases.
    constexpr int attempts_a_demand = 64;
    for (int attempt = 0;; ++attempt) {
        Instance instance = paint_pieces(random, pieces, side);
        if (pieces == 1 || count_entangled(instance) >= std::max(2, pieces - attempt / attempts_a_demand)) {
            return instance;
        }
    }
}

}  // namespace psearch::unlock
