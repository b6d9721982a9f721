// The board of a sliding game: labelled tiles and one blank on a graph. A move takes the blank to a neighbouring cell.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sliding {

inline constexpr int most_cells = 36;
inline constexpr int most_labels = 32;
inline constexpr int directions = 4;  // direction d ^ 1 is the opposite of d
inline constexpr int nowhere = -1;

/// A label for each cell; 0 is the blank.
using Labels = std::array<std::uint8_t, most_cells>;

/// The blank's cell times `directions`, plus the direction. Checkpoints store it.
using Move = std::uint8_t;
inline constexpr int most_moves = most_cells * directions;

struct Cell {
    std::array<int, directions> neighbours{nowhere, nowhere, nowhere, nowhere};
    double x = 0;  // where it is drawn
    double y = 0;
    int goal = 0;  // the label that the goal has here
};

/// What a pattern knows of the blank. Unless that is its cell, only the moves of the pattern's own tiles count, so
/// patterns with no tile in common can be added.
enum class BlankTracking : std::uint8_t {
    cell,
    region,   // the free cells that it can reach without moving one of those tiles (Clausecker and Reinefeld 2019)
    nothing,  // where there are too many placements to tabulate their regions
};

/// Describes one pattern database, and the way it is read.
struct PatternSpec {
    /// A character for each cell, about the tile that the goal has there: '.' leaves the tile out of the pattern, and
    /// tiles with the same letter form a class, within which they are not told apart.
    std::string classes;
    BlankTracking blank = BlankTracking::region;
    /// A symmetry of the graph: the cell of `classes` that each cell of the board stands for. Empty for none.
    std::vector<int> symmetry;
};
using PatternSums = std::vector<std::vector<PatternSpec>>;  // the greatest of these sums

inline constexpr std::array<std::string_view, 4> table_names{"small", "medium", "large", "huge"};

/// The graph must be bipartite. A dead end is a cell with one neighbour; every other cell must lie on a cycle.
struct Layout {
    std::string name;  // of the graph, in the identity of tables
    std::vector<Cell> cells;
    std::array<std::string, directions> direction_names;
    std::function<PatternSums(int level)> pattern_sums;

    int size() const { return static_cast<int>(cells.size()); }
    /// Where the move takes the blank, or `nowhere`.
    int target(int move) const { return cells[move / directions].neighbours[move % directions]; }
    /// The only neighbour of a dead end, else `nowhere`. A dead end's tile can step out and back, but never be
    /// replaced.
    int dead_end_exit(int cell) const;
    /// The fewest moves from a cell to each other.
    std::vector<int> distances_from(int cell) const;
};

}  // namespace sliding
