// Instances drawn as text, and a plain breadth-first search that shares nothing with the puzzle's tables.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "unlock/pieces/generator.hpp"
#include "unlock/pieces/moves.hpp"

namespace psearch::unlock {

/// Letters from A are pieces, and the first row is the top one.
inline Instance drawn(const std::vector<std::string>& rows) {
    Instance cells;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t x = 0; x < rows[row].size(); ++x) {
            if (rows[row][x] == '.') continue;
            cells.push_back({std::uint8_t(rows[row][x] - 'A'), std::uint8_t(x), std::uint8_t(rows.size() - 1 - row)});
        }
    }
    std::stable_sort(cells.begin(), cells.end(), [](PieceCell a, PieceCell b) { return a.piece < b.piece; });
    return cells;
}

/// The pieces of both, with those of `added` shifted.
inline Instance joined(Instance cells, const Instance& added, int x, int y) {
    const int pieces = cells.empty() ? 0 : count_pieces(cells);
    for (const PieceCell& cell : added) {
        cells.push_back({std::uint8_t(cell.piece + pieces), std::uint8_t(cell.x + x), std::uint8_t(cell.y + y)});
    }
    return cells;
}

/// Single cells thrown at random: pieces in many parts, with many ways around one another.
inline Instance scattered(Random& random, int pieces, int side) {
    std::vector<std::string> rows(side, std::string(side, '.'));
    std::vector<int> places(static_cast<std::size_t>(side) * side);
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = static_cast<int>(i);
    random.shuffle(places);
    for (int i = random.between(2 * pieces, 3 * pieces); i-- > 0;) {
        rows[places[i] / side][places[i] % side] = static_cast<char>('A' + i % pieces);
    }
    return drawn(rows);
}

class Reference {
  public:
    /// Two bytes a piece: how far it has moved against the first.
    using Places = std::vector<std::int8_t>;

    struct Answer {
        int cost = -1;  // stays so if the states run out
        MoveSet first_moves = 0;
    };

    explicit Reference(const Instance& cells)
        : pieces_(count_pieces(cells)), hits_(pieces_ * pieces_), boxes_(pieces_) {
        for (const PieceCell& a : cells) {
            Box& box = boxes_[a.piece];
            box = {std::min<int>(box.x0, a.x), std::max<int>(box.x1, a.x), std::min<int>(box.y0, a.y),
                   std::max<int>(box.y1, a.y)};
            for (const PieceCell& b : cells) hits_[a.piece * pieces_ + b.piece].insert(key(b.x - a.x, b.y - a.y));
        }
    }

    Places start() const { return Places(std::size_t{2} * pieces_, 0); }

    std::optional<Places> after(Places places, int move) const {
        const int piece = move / 4;
        const int axis = move % 4 / 2;
        places[2 * piece + axis] += move % 2 == 0 ? 1 : -1;
        for (int other = 0; other < pieces_; ++other) {
            const int shift = key(places[2 * piece] - places[2 * other], places[2 * piece + 1] - places[2 * other + 1]);
            if (other != piece && hits_[piece * pieces_ + other].contains(shift)) return std::nullopt;
        }
        for (int other = pieces_; other-- > 0;) places[2 * other + axis] -= places[axis];
        return places;
    }

    bool apart(const Places& places) const {
        for (int i = 0; i < pieces_; ++i) {
            for (int j = 0; j < i; ++j) {
                const int x = places[2 * i] - places[2 * j];
                const int y = places[2 * i + 1] - places[2 * j + 1];
                const Box& a = boxes_[i];
                const Box& b = boxes_[j];
                if (a.x0 + x <= b.x1 && b.x0 <= a.x1 + x && a.y0 + y <= b.y1 && b.y0 <= a.y1 + y) return false;
            }
        }
        return true;
    }

    /// Nothing if that takes more than `most_states`.
    std::optional<Answer> solve(const Places& from, std::size_t most_states) const {
        std::unordered_set<Places, Hash> seen;
        std::unordered_map<Places, MoveSet, Hash> layer{{from, 0}};
        for (int depth = 0; !layer.empty(); ++depth) {
            Answer answer;
            for (const auto& [places, first_moves] : layer) {
                if (apart(places)) answer = {depth, answer.first_moves | first_moves};
                seen.insert(places);
            }
            if (answer.cost >= 0) return answer;
            if (seen.size() > most_states || depth > 100) return std::nullopt;
            decltype(layer) next;
            for (const auto& [places, first_moves] : layer) {
                for (int move = 0; move < 4 * pieces_; ++move) {
                    const auto child = after(places, move);
                    if (child && !seen.contains(*child)) next[*child] |= depth == 0 ? only(move) : first_moves;
                }
            }
            layer = std::move(next);
        }
        return Answer{};
    }

  private:
    struct Box {
        int x0 = most_span, x1 = 0, y0 = most_span, y1 = 0;
    };
    struct Hash {
        std::size_t operator()(const Places& places) const {
            return std::hash<std::string_view>()({reinterpret_cast<const char*>(places.data()), places.size()});
        }
    };

    static int key(int x, int y) { return x * 1024 + y; }

    int pieces_;
    std::vector<std::unordered_set<int>> hits_;  // the shifts of one piece that put it on another
    std::vector<Box> boxes_;
};

}  // namespace psearch::unlock
