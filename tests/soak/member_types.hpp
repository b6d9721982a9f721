// The domains that members.hpp describes. Every member keeps its contract, and uses much of the freedom in it.
#pragma once

#include "psearch/psearch.hpp"
#include "soak/members.hpp"

namespace members {

using psearch::Cost;
using psearch::infinite;
using Node = std::uint32_t;

enum class Undo { never, inverse, inverse_and_goal };

inline thread_local const World* next_world = nullptr;

/// Nodes in pairs, with an edge wherever their nodes have one. The move is its edge's id.
template <bool tracked>
struct Pairs {
    using Key = std::uint32_t;
    std::vector<std::vector<Key>> around;
    std::vector<Key> target;

    explicit Pairs(const graphs::Graph& graph)
        : around(graph.edges.size() / 2 + 1), target(graph.costs.size()), goals(graph.goals) {
        for (Node from = 0; from < graph.edges.size(); ++from) {
            for (const graphs::Edge& edge : graph.edges[from]) {
                around[project(from)].push_back(target[edge.id] = project(edge.to));
                around[project(edge.to)].push_back(project(from));
            }
        }
    }

    std::string identity() const { return "pairs"; }
    std::uint64_t size() const { return around.size(); }
    Key project(Node node) const { return node < goals ? 0 : node / 2; }
    Key goal() const { return 0; }
    std::uint64_t rank(Key key) const { return key; }
    Key unrank(std::uint64_t rank) const { return rank; }
    void neighbours(Key key, auto&& visit) const {
        for (const Key next : around[key]) visit(next);
    }
    bool counts(int /*piece*/) const requires tracked { return true; }
    Key advance(Key /*key*/, std::uint32_t move, int /*piece*/) const requires tracked { return target[move]; }

    Node goals;
};

struct Moves {
    using State = Node;
    using Move = std::uint32_t;
    static constexpr std::string_view sharpened_name = "sharpened";

    const World* world = nullptr;
    bool is_sharp = false;

    bool is_goal(Node node) const { return node < world->graph.goals; }
    void successors(Node node, auto&& visit) const {
        for (const graphs::Edge& edge : world->graph.edges[node]) visit(edge.id, edge.to);
    }
    std::string name(Move move) const { return std::to_string(move); }

    /// Admissible, inconsistent, and stronger than the graph's estimates.
    Cost strong_bound(Node node) const {
        const Cost distance = world->distances[node];
        return distance == infinite ? (node % 3 == 0 ? infinite : 2) : distance - std::min<Cost>(distance, node % 3);
    }
    Cost bound(Node node) const { return is_sharp ? strong_bound(node) : world->graph.estimates[node]; }

    bool sharpen(double /*seconds*/, psearch::Memory& /*memory*/) {
        return world->switches.sharpen && !std::exchange(is_sharp, true);
    }
    bool solvable(Node node) const { return !world->switches.solvable || world->distances[node] < infinite; }
    std::uint64_t locality(Node node) const { return world->switches.locality ? node / 4 : node; }

    bool deliberates() const { return world->switches.deliberate; }
    psearch::Finding deliberate(Node node, const psearch::Inquiry& inquiry, auto&& visit) const {
        psearch::Finding finding{.effort = 1};
        for (const graphs::Edge& edge : world->graph.edges[node]) {
            const Cost through = std::min(edge.cost + strong_bound(edge.to), infinite);
            if (through <= inquiry.allowance) {
                visit(edge.id, edge.to);
            } else {
                finding.next = std::min(finding.next, through);
            }
        }
        return finding;
    }
};

struct WithHeuristic : Moves {
    Cost heuristic(Node node) const { return bound(node); }
};

struct WithMemo : Moves {
    using Memo = Cost;
    Memo memo(Node node) const { return bound(node); }
    Memo memo(Memo parent, Node from, Move /*move*/, Node to) const { return parent - bound(from) + bound(to); }
    Cost estimate(Memo memo) const { return memo; }
    int piece(Node /*from*/, Move /*move*/) const { return 0; }
};

/// The trail is the last node, to which no shortest path returns.
template <class Base>
struct WithTrail : Base {
    static constexpr bool sparse = true;
    using Trail = Node;
    Trail trail(Node start, std::uint64_t /*effort*/) const { return start; }
    void branches(Node node, Trail last, auto&& visit) const {
        this->successors(node, [&](std::uint32_t move, Node next) {
            if (next != last && next != node) visit(move, next, node);
        });
    }
};

template <class Base, bool weighted, Undo undo, bool playable>
struct MixedSpace : Base {
    using Move = Moves::Move;
    using Abstraction = Pairs<std::derived_from<Base, WithMemo>>;
    static constexpr std::array<std::string_view, 1> table_names{"pairs"};

    Cost cost(Node /*from*/, Move move) const requires weighted { return this->world->graph.costs[move]; }
    Move inverse(Move move) const requires(undo != Undo::never) { return move ^ 1U; }
    Node goal() const requires(undo == Undo::inverse_and_goal) { return 0; }
    bool play(Node& node, Move move) const requires playable {
        const auto& edges = this->world->graph.edges[node];
        const auto edge = std::find_if(edges.begin(), edges.end(), [&](const graphs::Edge& e) { return e.id == move; });
        if (edge != edges.end()) node = edge->to;
        return edge != edges.end();
    }
    psearch::Recipe<Abstraction> tables(int /*level*/) const { return {{Abstraction(this->world->graph)}}; }
};

template <class S>
struct MixedDomain {
    using Instance = Node;
    using Space = S;

    MixedDomain() { shared.world = next_world; }

    void pose(Node node, auto& stage) const {
        if (!shared.world->switches.own_space) return stage.start(shared, node);
        stage.start(stage.template scratch<S>() = shared, node);
    }
    /// A node that can be reached has a solution if and only if this one has, where moves can be undone.
    std::optional<Node> relaxation(Node node, std::uint64_t& cursor) const {
        const auto& edges = shared.world->graph.edges[node];
        if (cursor >= edges.size() || shared.world->graph.kind == graphs::Kind::directed) return std::nullopt;
        return edges[cursor++].to;
    }
    Node read(psearch::Reader& reader) const { return reader.number("a node", 0, 1'000'000); }
    std::string write(Node node) const { return std::to_string(node) + "\n"; }

    S shared;
};

template <class S>
std::unique_ptr<psearch::Puzzle> make(const World& world) {
    next_world = &world;
    return psearch::make_puzzle<MixedDomain<S>>("mixed");
}

template <bool weighted, bool incremental>
std::vector<Factory> factories() {
    using Plain = std::conditional_t<incremental, WithMemo, WithHeuristic>;
    constexpr bool playable = weighted != incremental;
    return {make<MixedSpace<Plain, weighted, Undo::never, playable>>,
            make<MixedSpace<Plain, weighted, Undo::inverse, playable>>,
            make<MixedSpace<Plain, weighted, Undo::inverse_and_goal, !playable>>,
            make<MixedSpace<WithTrail<Plain>, weighted, Undo::never, !playable>>,
            make<MixedSpace<WithTrail<Plain>, weighted, Undo::inverse, !playable>>,
            make<MixedSpace<WithTrail<Plain>, weighted, Undo::inverse_and_goal, playable>>};
}

}  // namespace members
