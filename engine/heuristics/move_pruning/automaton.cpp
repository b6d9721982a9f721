#include "psearch/heuristics/move_pruning/automaton.hpp"

#include <algorithm>

namespace psearch {

ChoiceGraph::ChoiceGraph(const ContextGraph& contexts) : contexts_(&contexts) {
    for (int context = 0; context < std::ssize(contexts); ++context) add_node(context);
}

int ChoiceGraph::add_node(int context) {
    nodes_.push_back({context, static_cast<int>(links_.size())});
    for (std::size_t choice = 0; choice < contexts()[context].size(); ++choice) links_.push_back(absent);
    return size() - 1;
}

int ChoiceGraph::add_child(int node, int choice) {
    const int child = add_node(contexts()[context(node)][choice]);
    set_link(node, choice, child);
    return child;
}

void ForbiddenSequences::add(std::span<const MoveSequence> sequences) {
    int longest = 0;
    for (const MoveSequence& sequence : sequences) longest = std::max(longest, sequence.length);
    for (int length = 1; length <= longest; ++length) {
        for (const MoveSequence& sequence : sequences) {
            if (sequence.length == length && !is_redundant(sequence)) insert(sequence);
        }
    }
}

/// Whether some part of the sequence is forbidden already.
bool ForbiddenSequences::is_redundant(const MoveSequence& sequence) const {
    int context = sequence.context;
    for (int first = 0; first < sequence.length; ++first) {
        int node = context;
        for (int i = first; i < sequence.length && node >= 0; ++i) node = trie_.link(node, sequence.choices[i]);
        if (node == ChoiceGraph::forbidden) return true;
        context = trie_.contexts()[context][sequence.choices[first]];
    }
    return false;
}

void ForbiddenSequences::insert(const MoveSequence& sequence) {
    int node = sequence.context;
    for (int i = 0; i + 1 < sequence.length; ++i) {
        const int child = trie_.link(node, sequence.choices[i]);
        node = child == ChoiceGraph::absent ? trie_.add_child(node, sequence.choices[i]) : child;
    }
    trie_.set_link(node, sequence.choices[sequence.length - 1], ChoiceGraph::forbidden);
}

PruningAutomaton::PruningAutomaton(const ForbiddenSequences& forbidden)
    : graph_(forbidden.trie().contexts()), depths_(graph_.size(), 0) {
    struct Origin {
        int trie_node;
        int suffix;  // the node for its sequence's longest proper suffix (the failure link); absent for a root
    };
    std::vector<Origin> origins;
    for (int root = 0; root < graph_.size(); ++root) origins.push_back({root, ChoiceGraph::absent});

    // A node's suffix is shallower, so its links are complete by the time they are needed.
    for (int node = 0; node < graph_.size(); ++node) {
        const auto [trie_node, suffix] = origins[node];
        const std::vector<int>& next_roots = graph_.contexts()[graph_.context(node)];
        for (int choice = 0; choice < std::ssize(next_roots); ++choice) {
            const int fallback = suffix == ChoiceGraph::absent ? next_roots[choice] : graph_.link(suffix, choice);
            const int trie_child = forbidden.trie().link(trie_node, choice);
            if (trie_child == ChoiceGraph::forbidden || fallback == ChoiceGraph::forbidden) {
                graph_.set_link(node, choice, ChoiceGraph::forbidden);
            } else if (trie_child == ChoiceGraph::absent) {
                graph_.set_link(node, choice, fallback);
            } else {
                graph_.add_child(node, choice);
                origins.push_back({trie_child, fallback});
                depths_.push_back(depths_[node] + 1);
            }
        }
    }
}

std::vector<double> PruningAutomaton::count_sequences(int length) const {
    // After the pass for `left`, counts[node] is the number of ways to go on from the node with up to that many moves.
    // Only the nodes that the other `length - left` moves can reach matter, and they come first.
    std::vector<double> counts(graph_.size(), 1);
    std::vector<double> shorter = counts;
    for (int left = 1; left <= length; ++left) {
        counts.swap(shorter);
        for (int node = 0; node < graph_.size() && depths_[node] <= length - left; ++node) {
            double count = 1;
            for (const int next : graph_.links(node)) count += next >= 0 ? shorter[next] : 0;
            counts[node] = count;
        }
    }
    counts.resize(graph_.contexts().size());
    return counts;
}

}  // namespace psearch
