// Weighted A* (Pohl 1970), as a test of solvability. It proves no cost, so it is no `Search` and not in the catalog.
//
// Priority   The least g + 3h first, so that it leans towards a goal. By h alone it could follow a plateau for ever.
// Pruning    A state that was reached as cheaply before, and one whose h is infinite.
// Stopping   At the first goal, or when no node is open.
//
// Why that is right. If no node is open, every reachable state was expanded or has no solution by its heuristic.
#pragma once

#include "psearch/algorithms/solvability_search.hpp"
#include "psearch/kernels/best_first/frontier.hpp"

namespace psearch {

template <class S, class Heuristic>
class WeightedAStar final : public SolvabilitySearch, BestFirstPolicy<S, typename Heuristic::Memo> {
    using Policy = BestFirstPolicy<S, typename Heuristic::Memo>;
    using typename Policy::List;
    using typename Policy::Node;

  public:
    explicit WeightedAStar(Resources resources) : frontier_(resources, *this) {}

    void start(const S& space, const typename S::State& start, const Heuristic& heuristic) {
        heuristic_ = heuristic;
        found_goal_ = false;
        layer_ = 0;
        frontier_.reset(space, start, heuristic.start(start),
                        {.detects_duplicates_late = Sparse<S> && Heuristic::incremental});
    }

    Solvability advance(Budget& budget) override {
        for (bool may_go_on = true;;) {
            const LayerSummary all_ranks = frontier_.summary(found_goal_ ? 0 : infinite);
            if (all_ranks.best_cost != infinite) return Solvability::solvable;
            if (all_ranks.least_priority == infinite) return Solvability::unsolvable;
            layer_ = std::max(layer_, all_ranks.least_priority);
            if (layer_ > greatest_cost<S>) return Solvability::out_of_range;
            if (!may_go_on) return Solvability::undecided;
            may_go_on = frontier_.expand_layer(layer_, budget);
        }
    }

  private:
    /// With move costs, a weight could take the priority out of range while the cost is not.
    static constexpr std::int64_t weight = Weighted<S> ? 1 : 3;

    Remainder expand(std::span<const Node> parents, Buffer<Node>& children) override {
        generate_children(frontier_.space(), heuristic_, parents, children);
        return {};
    }

    void open(std::span<Node> nodes, List& list) override {
        estimate_nodes(heuristic_, nodes);
        for (const Node& node : nodes) {
            const Cost h = heuristic_.value(node.memo);
            if (h == 0 && frontier_.space().is_goal(node.state)) {
                found_goal_ = true;
                frontier_.halt();
            } else if (h != infinite) {
                const std::int64_t priority = std::min<std::int64_t>(node.g + weight * std::max(h, 1), infinite - 1);
                list.push(static_cast<Cost>(priority), h, node);
            }
        }
    }

    Frontier<S, typename Heuristic::Memo> frontier_;
    Heuristic heuristic_;
    Cost layer_ = 0;
    std::atomic<bool> found_goal_ = false;
};

}  // namespace psearch
