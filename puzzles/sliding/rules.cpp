#include "sliding/rules.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace sliding {

Rules::Rules(Layout its_layout) : layout(std::move(its_layout)) {
    for (auto& of_label : distances_) of_label.fill(most_cells);
    for (int home = 0; home < layout.size(); ++home) {
        const int label = layout.cells[home].goal;
        labels = std::max(labels, label + 1);
        home_[label] = home;
        const std::vector<int> from_home = layout.distances_from(home);
        for (int cell = 0; cell < layout.size(); ++cell) {
            distances_[label][cell] = std::min<int>(distances_[label][cell], from_home[cell]);
        }
        if (layout.dead_end_exit(home) != nowhere) dead_ends_.emplace_back(home, layout.dead_end_exit(home));
    }
}

Labels Rules::goal() const {
    Labels board{};
    for (int cell = 0; cell < layout.size(); ++cell) board[cell] = layout.cells[cell].goal;
    return board;
}

bool Rules::solvable(const Labels& board) const {
    for (const auto& [end, exit] : dead_ends_) {
        if (board[board[end] == 0 ? exit : end] != layout.cells[end].goal) return false;
    }
    if (labels < layout.size()) return true;  // two like tiles can trade places, so parity is no obstacle

    // Each move is a swap, and takes the blank one step nearer to its home or one further.
    int swaps = 0;
    int blank_distance = 0;
    std::array<bool, most_cells> counted{};
    for (int first = 0; first < layout.size(); ++first) {
        if (board[first] == 0) blank_distance = distance(0, first);
        for (int cell = first; !std::exchange(counted[cell], true); cell = home_[board[cell]]) swaps += cell != first;
    }
    return swaps % 2 == blank_distance % 2;
}

Labels Rules::random(psearch::Random& random) const {
    Labels board = goal();
    do {
        random.shuffle(std::span(board.data(), layout.cells.size()));
    } while (!solvable(board));
    return board;
}

psearch::Picture Rules::draw(const Labels& board) const {
    psearch::Picture picture;
    for (int cell = 0; cell < layout.size(); ++cell) {
        if (board[cell] == 0) continue;
        const int home_row = static_cast<int>(layout.cells[home_[board[cell]]].y);
        picture.push_back({layout.cells[cell].x, layout.cells[cell].y, home_row, std::to_string(board[cell])});
    }
    return picture;
}

}  // namespace sliding
