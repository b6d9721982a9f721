// A random graph as a domain with any choice of the optional members.
//
// A type for each of the thousands of choices would take hours to compile. So a member is switched at run time wherever
// the engine meets it only through the domain's description or a call that may do nothing. The rest vary by type.
#pragma once

#include <memory>
#include <vector>

#include "engine/graph.hpp"

namespace members {

/// The members that are switched at run time.
struct Switches {
    static constexpr unsigned combinations = 1U << 8U;
    explicit Switches(unsigned bits)
        : heuristic(bits & 1U),
          deliberate(bits & 2U),
          sharpen(bits & 4U),
          tables(bits & 8U),
          solvable(bits & 16U),
          relaxation(bits & 32U),
          locality(bits & 64U),
          own_space(bits & 128U) {}

    bool heuristic, deliberate, sharpen, tables, solvable, relaxation, locality;
    bool own_space;  // each instance is posed in a scratch space
};

/// What the domain's members work from. It must outlive the puzzle.
struct World {
    const graphs::Graph& graph;
    std::vector<psearch::Cost> distances;
    Switches switches;
};

using Factory = std::unique_ptr<psearch::Puzzle> (*)(const World&);

/// Six types: without `inverse`, with it, and with `goal` too; each with and without `sparse` and `Trail`.
/// Those two never meet in one search, and neither do a `Memo` and keys that follow the moves, which come together.
/// So every search is compiled with every combination of the members that it looks at.
template <bool weighted, bool incremental>
std::vector<Factory> factories();

}  // namespace members
