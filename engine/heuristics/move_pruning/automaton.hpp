// The finite-state machine behind `MovePruning`: it reads a path move by move, and rejects it as soon as it contains a
// forbidden sequence. Nothing here knows a domain's types. A move is a *choice*: its place among the legal moves of
// the context in which it is made.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace psearch {

/// For each context, the context that each choice leads to.
using ContextGraph = std::vector<std::vector<int>>;

struct MoveSequence {
    static constexpr int most_moves = 16;

    int context = 0;  // in which it starts
    int length = 0;
    std::array<std::uint16_t, most_moves> choices{};
};

/// Nodes with one link for each choice of their context. NodeRecord c is the root for context c, and stands for the
/// empty sequence there. Both the trie and the automaton have this form.
class ChoiceGraph {
  public:
    /// Links that lead to no node.
    static constexpr int absent = -1;
    static constexpr int forbidden = -2;

    /// Only the roots, with all links absent. `contexts` must outlive it.
    explicit ChoiceGraph(const ContextGraph& contexts);

    const ContextGraph& contexts() const { return *contexts_; }
    int size() const { return static_cast<int>(nodes_.size()); }
    int context(int node) const { return nodes_[node].context; }
    int link(int node, int choice) const { return links_[nodes_[node].first_link + choice]; }
    std::span<const int> links(int node) const {
        return {links_.data() + nodes_[node].first_link, (*contexts_)[context(node)].size()};
    }

    void set_link(int node, int choice, int target) { links_[nodes_[node].first_link + choice] = target; }
    /// Makes a node for the link to lead to, and returns it.
    int add_child(int node, int choice);

  private:
    struct NodeRecord {
        int context;
        int first_link;
    };

    int add_node(int context);

    const ContextGraph* contexts_;
    std::vector<NodeRecord> nodes_;
    std::vector<int> links_;
};

/// A set of forbidden sequences, as a trie. The last move of each is a `forbidden` link.
class ForbiddenSequences {
  public:
    explicit ForbiddenSequences(const ContextGraph& contexts) : trie_(contexts) {}

    /// Leaves out those that contain a shorter forbidden sequence, which would only make the trie larger.
    void add(std::span<const MoveSequence> sequences);

    const ChoiceGraph& trie() const { return trie_; }

  private:
    bool is_redundant(const MoveSequence& sequence) const;
    void insert(const MoveSequence& sequence);

    ChoiceGraph trie_;
};

/// The Aho-Corasick automaton of the forbidden sequences. After a path, it is at the node for the longest suffix of the
/// path that begins some forbidden sequence. Each link is a node or `forbidden`. Nodes are numbered breadth first.
class PruningAutomaton {
  public:
    explicit PruningAutomaton(const ForbiddenSequences& forbidden);

    const ChoiceGraph& graph() const { return graph_; }

    /// For each context, the number of sequences of up to `length` moves that it accepts, the empty one included.
    std::vector<double> count_sequences(int length) const;

  private:
    ChoiceGraph graph_;
    std::vector<std::uint8_t> depths_;  // by node: the length of the suffix that it stands for
};

}  // namespace psearch
