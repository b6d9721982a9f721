// A* with partial expansion (Yoshizumi, Miura and Ishida 2000), for a `Deliberate` space: one that has, besides its
// heuristic, a bound too slow to work out for every child. While the space does not deliberate, this is plain A*.
//
// Priority   As in A*. A node that is opened again has the f at which more of its successors may matter.
// Pruning    As in A*, and the successors that the space rules out for a solution within the layer's f.
// Stopping   As in A*.
//
// Why that is optimal. If an optimal solution from a node is within the layer, the space gives the first move of one.
// If not, the node is opened again with an f that is no more than that solution's cost. Either way A*'s invariant
// holds: some node of an optimal path is open, with an f of at most the optimum.
#pragma once

#include "psearch/algorithms/astar.hpp"
#include "psearch/algorithms/deliberation.hpp"

namespace psearch {

template <class S, class Heuristic>
class PartialExpansionAStar final : public AStar<S, Heuristic> {
    using Base = AStar<S, Heuristic>;
    using Base::bounds_, Base::frontier_, Base::heuristic_, Base::incumbent_;
    using typename Base::List;
    using typename Base::Node;

  public:
    explicit PartialExpansionAStar(Resources resources) : Base(resources) {}

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup) {
        deliberates_ = deliberates(space, setup);
        if (!deliberates_) return Base::start(space, start, heuristic, setup);
        // Duplicates must be detected early: a node that came back for more would be a late duplicate of itself.
        Base::start_with({.block_size = FrontierOptions::BlockSize::single}, space, start, heuristic, setup);
    }

  private:
    Remainder expand(std::span<const Node> parents, Buffer<Node>& children) override {
        if (!deliberates_) return Base::expand(parents, children);
        const S& space = frontier_.space();
        const Cost g = parents.front().g;
        const auto interrupted = [this] {
            return incumbent_.limit() < bounds_.lower() || frontier_.budget().interrupts();
        };
        Finding finding;
        generate_children(space, heuristic_, parents, children, [&](const Node& parent, auto&& visit) {
            finding = space.deliberate(parent.state, {frontier_.layer() - g, true, interrupted},
                                       [&](typename S::Move move, const typename S::State& next) {
                                           visit(move, next, cost_of(space, parent.state, move));
                                       });
        });
        const Cost next_f = add_bounds(g, finding.next);
        return {next_f <= incumbent_.limit() ? next_f : infinite, finding.next,
                static_cast<std::size_t>(finding.effort)};
    }

    /// The slow bound is what raised the layer's f, so by the heuristic alone a child would seem nearer than it is.
    void open(std::span<Node> nodes, List& list) override {
        if (!deliberates_) return Base::open(nodes, list);
        estimate_nodes(heuristic_, nodes);
        const Cost limit = incumbent_.limit();
        for (const Node& node : nodes) {
            const Cost h = heuristic_.value(node.memo);
            if (!Base::test_goal(node, h))
                Base::push_if_within(limit, node, std::max(h, frontier_.layer() - node.g), list);
        }
    }

    bool deliberates_ = false;
};

}  // namespace psearch
