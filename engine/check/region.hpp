// The part of a state space near an instance, searched in the plainest way and with none of the engine's algorithms.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "psearch/erasure/problem.hpp"

namespace psearch {

class Region {
  public:
    struct Node {
        std::string state;
        Facts facts;
        const Node* parent = nullptr;
        Cost distance = infinite;  // to a goal without leaving the region, so never below the true one
    };

    /// Takes in the states nearest to the start and to the path of the named `moves`.
    Region(const Problem& problem, std::string instance_text, std::string_view moves);

    /// The start comes first.
    const std::deque<Node>& nodes() const { return nodes_; }
    const Node* find(std::string_view state) const;
    /// No move leaves the region, so its distances are exact.
    bool closed() const { return closed_; }
    /// The end of a counterexample: the moves that lead to the node, and the instance on lines of its own.
    std::string locate(const Node& node) const;

  private:
    Node& add(const Problem& problem, const std::string& state, const Node* parent);
    void measure_distances();

    std::string instance_text_;
    std::deque<Node> nodes_;
    std::unordered_map<std::string_view, Node*> index_;
    bool closed_ = true;
};

}  // namespace psearch
