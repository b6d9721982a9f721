#include "engine/graph.hpp"

#include <queue>

#include "psearch/psearch.hpp"

namespace graphs {
namespace {

using psearch::Cost;
using psearch::infinite;

thread_local const Graph* next_graph = nullptr;

struct Walk {
    using State = std::uint32_t;
    using Move = std::uint32_t;

    bool is_goal(State node) const { return node < graph.goals; }
    void successors(State node, auto&& visit) const {
        if (graph.on_expansion) graph.on_expansion(node);
        for (const Edge& edge : graph.edges[node]) visit(edge.id, edge.to);
    }
    State read(psearch::Reader& reader) const { return reader.number("a node", 0, std::ssize(graph.edges) - 1); }
    std::string write(State node) const { return std::to_string(node) + "\n"; }
    std::string name(Move move) const { return std::to_string(move); }

    const Graph& graph = *next_graph;
};

struct Directed : Walk {
    Cost cost(State /*from*/, Move move) const { return graph.costs[move]; }
    Cost heuristic(State node) const { return graph.estimates[node]; }
};

struct Undirected : Directed {
    Move inverse(Move move) const { return move ^ 1U; }
    State goal() const { return 0; }
};

struct Unit : Walk {
    using Memo = Cost;
    static constexpr bool sparse = true;

    Memo memo(State node) const { return graph.estimates[node]; }
    Memo memo(Memo value, State from, Move /*move*/, State to) const { return value - memo(from) + memo(to); }
    Cost estimate(Memo value) const { return value; }
    Move inverse(Move move) const { return move ^ 1U; }
    State goal() const { return 0; }
};

}  // namespace

Graph::Graph(Kind its_kind, int nodes, std::uint64_t seed)
    : kind(its_kind), edges(nodes), goals(kind == Kind::directed ? 3 : 1) {
    psearch::Random random(seed);
    const int mainland = nodes - nodes / 10;
    for (int made = 0; made < (kind == Kind::directed ? 2 * nodes : nodes * 3 / 2); ++made) {
        const int from = random.below(nodes);
        const int to = from < mainland ? random.below(mainland) : random.between(mainland, nodes - 1);
        const Cost cost = kind == Kind::unit ? 1 : random.between(3, 9);
        const auto id = static_cast<std::uint32_t>(costs.size());
        costs.insert(costs.end(), 2, cost);
        edges[from].push_back({static_cast<std::uint32_t>(to), id, cost});
        if (kind != Kind::directed) edges[to].push_back({static_cast<std::uint32_t>(from), id + 1, cost});
    }
    for (const Cost distance : distances()) {
        estimates.push_back(distance == infinite ? random.below(20) : random.between(distance / 3, distance));
    }
}

std::vector<Cost> Graph::distances() const {
    std::vector<std::vector<Edge>> into(edges.size());
    for (std::uint32_t from = 0; from < edges.size(); ++from) {
        for (const Edge& edge : edges[from]) into[edge.to].push_back({from, edge.id, edge.cost});
    }
    std::vector<Cost> distance(edges.size(), infinite);
    using Entry = std::pair<Cost, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (std::uint32_t goal = 0; goal < goals; ++goal) open.emplace(0, goal);
    while (!open.empty()) {
        const auto [cost, node] = open.top();
        open.pop();
        if (distance[node] != infinite) continue;
        distance[node] = cost;
        for (const Edge& edge : into[node]) open.emplace(cost + edge.cost, edge.to);
    }
    return distance;
}

std::unique_ptr<psearch::Puzzle> Graph::puzzle() const {
    next_graph = this;
    auto made = kind == Kind::directed     ? psearch::make_puzzle<Directed>("directed")
                : kind == Kind::undirected ? psearch::make_puzzle<Undirected>("undirected")
                                           : psearch::make_puzzle<Unit>("unit");
    made->prepare();
    return made;
}

psearch::Batch starting_at(const std::vector<std::uint32_t>& nodes) {
    psearch::Batch batch;
    for (const std::uint32_t node : nodes) batch.instances.add(psearch::bytes_of(node));
    return batch;
}

}  // namespace graphs
