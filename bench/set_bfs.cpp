// The yardstick for `psearch explore`: a breadth-first search of the 15-puzzle on std::unordered_set.
// `set_bfs DEPTH` prints the number of states at each distance from the goal.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>

namespace {

using Board = std::uint64_t;  // four bits a cell

Board tile(Board board, int cell) { return board >> 4 * cell & 15; }

template <class Visit>
void slide(Board board, Visit visit) {
    int blank = 0;
    while (tile(board, blank) != 0) ++blank;
    const auto from = [&](int cell) { visit(board ^ tile(board, cell) << 4 * cell ^ tile(board, cell) << 4 * blank); };
    if (blank >= 4) from(blank - 4);
    if (blank < 12) from(blank + 4);
    if (blank % 4 > 0) from(blank - 1);
    if (blank % 4 < 3) from(blank + 1);
}

}  // namespace

int main(int count, char** words) {
    if (count != 2) {
        std::cerr << "usage: set_bfs DEPTH\n";
        return 2;
    }
    const int last = std::stoi(words[1]);
    std::vector<Board> layer{0xfedcba9876543210};
    std::unordered_set<Board> seen{layer[0]};
    for (int depth = 0;; ++depth) {
        std::cout << depth << ' ' << layer.size() << std::endl;
        if (depth >= last) std::quick_exit(0);  // freeing the set is no part of the search
        std::vector<Board> next;
        for (const Board board : layer) {
            slide(board, [&](Board child) {
                if (seen.insert(child).second) next.push_back(child);
            });
        }
        layer = std::move(next);
    }
}
