// Random graphs as a domain, and a plain serial search to compare the engine with.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "psearch/solver/solver.hpp"

namespace graphs {

enum class Kind {
    directed,    // weighted, with several goals and an inconsistent heuristic
    undirected,  // weighted, with one goal
    unit,        // undirected, with unit costs and a heuristic worked out from the parent's
};

struct Edge {
    std::uint32_t to;
    std::uint32_t id;  // an undirected edge's two ways differ in the lowest bit
    psearch::Cost cost;
};

struct Graph {
    /// A tenth of the nodes form an island with no goal.
    Graph(Kind its_kind, int nodes, std::uint64_t seed);

    /// By Dijkstra's algorithm.
    std::vector<psearch::Cost> distances() const;
    std::unique_ptr<psearch::Puzzle> puzzle() const;

    Kind kind;
    std::vector<std::vector<Edge>> edges;
    std::vector<psearch::Cost> costs;  // by id
    std::vector<psearch::Cost> estimates;
    std::uint32_t goals;                              // the nodes below this
    std::function<void(std::uint32_t)> on_expansion;  // if it is set; it may throw
};

/// Instances that start at the given nodes.
psearch::Batch starting_at(const std::vector<std::uint32_t>& nodes);

}  // namespace graphs
