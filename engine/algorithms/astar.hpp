// A* (Hart, Nilsson and Raphael 1968), distributed by hashing as in HDA*.
//
// Priority   The least f = g + h first, and among those the least h.
// Pruning    A state that was reached as cheaply before. A node whose f is no less than the best solution's cost.
// Stopping   When the best solution costs no more than the least f of any open node, on any rank.
//
// Why that is optimal. Until an optimal solution is found, some node of an optimal path is open with its optimal g,
// because a cheaper path opens a state again, and between layers no node is in flight. The f of that node is at most
// the optimum, for any admissible heuristic, consistent or not. So the least f is a lower bound.
//
// The textbook pops one node at a time. Here all threads and ranks expand a *layer* at a time: the nodes whose f is at
// most the lower bound, which any order of popping could have to expand. The textbook also tests for a goal when it
// pops a node. Here a goal is noted when it is generated, and accepted when the lower bound reaches its cost. A
// node that is no goal therefore counts as at least one move from a goal, even where its h is 0.
//
// Two things that a space may declare (domain/space_advanced.hpp) refine this. In a `Sparse` one, duplicates are
// detected at expansion and not at generation. A `Deliberate` one, such as unlock's, gets partial_expansion.hpp.
#pragma once

#include "psearch/algorithms/search.hpp"
#include "psearch/kernels/best_first/frontier.hpp"
#include "psearch/kernels/best_first/trace_path.hpp"
#include "psearch/kernels/incumbent.hpp"

namespace psearch {

template <class S, class Heuristic>
class AStar : public Search, protected BestFirstPolicy<S, typename Heuristic::Memo> {
  protected:
    using Policy = BestFirstPolicy<S, typename Heuristic::Memo>;
    using typename Policy::List;
    using typename Policy::Node;

  public:
    explicit AStar(Resources resources) : frontier_(resources, *this) {}

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic, const SearchSetup& setup) {
        start_with({.detects_duplicates_late = Sparse<S> && Heuristic::incremental}, space, start, heuristic, setup);
    }

    Verdict advance(Budget& budget) override {
        for (bool may_go_on = true;;) {
            const LayerSummary all_ranks = frontier_.summary(incumbent_.cost());
            const Cost best = all_ranks.best_cost;
            bounds_.raise_lower(std::min(all_ranks.least_priority, best), counts().expanded);
            if (bounds_.is_optimal(best)) {
                const Node goal = incumbent_.broadcast(frontier_.communicator(), best);
                bounds_.record_solution(best, trace_path_to_node(frontier_, goal));
            }
            if (bounds_.verdict() != Verdict::undecided || !may_go_on) return bounds_.verdict();
            incumbent_.note_best_of_all_ranks(best);
            may_go_on = frontier_.expand_layer(bounds_.lower(), budget);
        }
    }

    NodeCounts counts() const override { return frontier_.counts(); }
    std::uint64_t stored_states() const override { return frontier_.visited().size(); }

  protected:
    void start_with(FrontierOptions options, const S& space, const typename S::State& start, const Heuristic& heuristic,
                    const SearchSetup& setup) {
        heuristic_ = heuristic;
        bounds_.reset(setup.from.lower_bound, setup.max_cost, greatest_cost<S>);
        incumbent_.reset(setup.max_cost);
        frontier_.reset(space, start, heuristic.start(start), options);
    }

    // The frontier calls the next two, from all threads.

    Remainder expand(std::span<const Node> parents, Buffer<Node>& children) override {
        generate_children(frontier_.space(), heuristic_, parents, children);
        return {};
    }

    void open(std::span<Node> nodes, List& list) override {
        estimate_nodes(heuristic_, nodes);
        const Cost limit = incumbent_.limit();
        for (const Node& node : nodes) {
            const Cost h = heuristic_.value(node.memo);
            if (!test_goal(node, h)) push_if_within(limit, node, h, list);
        }
    }

    /// Whether the node is a goal, which is then a solution and is not expanded.
    bool test_goal(const Node& node, Cost h) {
        if (h != 0 || !frontier_.space().is_goal(node.state)) return false;
        if (incumbent_.offer(node.g, node) && bounds_.is_optimal(node.g)) frontier_.halt();
        return true;
    }

    static void push_if_within(Cost limit, const Node& node, Cost h, List& list) {
        const Cost f = add_bounds(node.g, std::max(h, 1));  // a state that is no goal needs a move
        if (f <= limit) list.push(f, h, node);
    }

    Frontier<S, typename Heuristic::Memo> frontier_;
    Incumbent<Node> incumbent_;
    Heuristic heuristic_;
};

template <class S, class Heuristic>
class PartialExpansionAStar;  // for a space with a second, slow bound; see partial_expansion.hpp

template <>
struct Registration<Algorithm::astar> {
    static constexpr AlgorithmTraits traits{.name = "astar"};

    template <class S, class Heuristic>
    using Type = std::conditional_t<Deliberate<S>, PartialExpansionAStar<S, Heuristic>, AStar<S, Heuristic>>;
};

}  // namespace psearch
