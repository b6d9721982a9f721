// The sliding puzzles written out plainly, with exhaustive distances, and ways to hand boards to the engine.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "psearch/domain/random.hpp"
#include "psearch/domain/reader.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch::domains {
std::unique_ptr<Puzzle> triangle();
std::unique_ptr<Puzzle> tiles();
}  // namespace psearch::domains

namespace plain {

using Board = std::string;  // a label a cell

struct Game {
    std::unique_ptr<psearch::Puzzle> puzzle;
    Board goal;
    std::vector<std::vector<int>> neighbours;

    /// Every board within `radius` moves of the goal.
    std::unordered_map<Board, int> distances(int radius = psearch::infinite) const {
        std::unordered_map<Board, int> distance{{goal, 0}};
        std::vector<Board> layer{goal};
        for (int depth = 1; depth <= radius && !layer.empty(); ++depth) {
            for (const Board& board : std::exchange(layer, {})) {
                const auto blank = board.find('\0');
                for (const int cell : neighbours[blank]) {
                    Board next = board;
                    std::swap(next[blank], next[cell]);
                    if (distance.try_emplace(next, depth).second) layer.push_back(next);
                }
            }
        }
        return distance;
    }

    psearch::Batch batch(const std::vector<Board>& boards) const {
        std::string text = puzzle->heading(boards.size());
        for (const Board& board : boards) {
            for (const char label : board) text.append(std::to_string(label)).push_back(' ');
            text += '\n';
        }
        return read(text);
    }

    psearch::Batch read(std::string_view text) const {
        psearch::Reader reader(text, "boards");
        psearch::Batch instances;
        puzzle->read(reader, instances);
        return instances;
    }

    psearch::Batch generate(int count, std::optional<int> scramble, std::uint64_t seed = 1) const {
        psearch::Random random(seed);
        psearch::Batch instances;
        while (count-- != 0) instances.instances.add(puzzle->generate(random, scramble));
        return instances;
    }
};

inline Game triangle(int rows) {
    Game game{psearch::domains::triangle(), {}, {}};
    game.puzzle->options().set("--rows", std::to_string(rows));
    game.puzzle->prepare();
    game.neighbours.resize(rows * (rows + 1) / 2);
    for (int row = 0; row < rows; ++row) game.goal.append(row + 1, static_cast<char>(row));
    for (int cell = 0; game.goal[cell] + 1 < rows; ++cell) {
        for (const int below : {cell + game.goal[cell] + 1, cell + game.goal[cell] + 2}) {
            game.neighbours[cell].push_back(below);
            game.neighbours[below].push_back(cell);
        }
    }
    return game;
}

inline Game tiles(int width, int height, bool blank_last = false, bool state_size = true) {
    Game game{psearch::domains::tiles(), {}, {}};
    game.puzzle->options().set("--goal", blank_last ? "blank-last" : "blank-first");
    if (state_size) game.puzzle->options().set("--size", std::to_string(width) + "x" + std::to_string(height));
    game.puzzle->prepare();
    const int cells = width * height;
    game.neighbours.resize(cells);
    for (int a = 0; a < cells; ++a) {
        game.goal.push_back(static_cast<char>((a + (blank_last ? 1 : 0)) % cells));
        for (int b = 0; b < cells; ++b) {
            if (std::abs(a % width - b % width) + std::abs(a / width - b / width) == 1) game.neighbours[a].push_back(b);
        }
    }
    return game;
}

inline psearch::Settings settings(psearch::Algorithm algorithm, std::string heuristic, int threads = 1) {
    psearch::Settings chosen;
    chosen.algorithm = algorithm;
    chosen.heuristic = std::move(heuristic);
    chosen.threads = threads;
    chosen.max_cost = psearch::infinite;
    return chosen;
}

/// -1 for what is unsolvable, and -2 for what is not settled.
inline std::vector<int> costs(const psearch::Results& results) {
    std::vector<int> list(results.size());
    for (const psearch::Result& result : results.list) {
        const bool solved = result.status == psearch::Status::solved;
        list.at(result.index) = solved ? result.cost : result.status == psearch::Status::unsolvable ? -1 : -2;
    }
    return list;
}

}  // namespace plain
