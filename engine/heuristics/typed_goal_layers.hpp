// `GoalLayers` for one space, on the best-first kernel. A node's priority is its number of moves, whatever they cost.
#pragma once

#include "psearch/heuristics/goal_layers.hpp"
#include "psearch/heuristics/heuristic.hpp"
#include "psearch/kernels/best_first/frontier.hpp"

namespace psearch {

/// Whether each move is played backwards when it is first made, to see that the domain's `inverse` undoes it.
enum class Inverses : std::uint8_t { trusted, replayed };

template <TwoEnded S>
class TypedGoalLayers final : public GoalLayers, BestFirstPolicy<S, typename DirectHeuristic<S>::Memo> {
    using State = typename S::State;
    using Memo = typename DirectHeuristic<S>::Memo;
    using typename BestFirstPolicy<S, Memo>::List;
    using typename BestFirstPolicy<S, Memo>::Node;

  public:
    TypedGoalLayers(const S& space, Resources resources, Cost max_depth, Inverses inverses)
        : max_depth_(max_depth), inverses_(inverses), frontier_(resources, *this) {
        frontier_.reset(space, space.goal(), {}, {.block_size = FrontierOptions::BlockSize::full});
    }

    bool grow(Budget& budget) override {
        const Cost radius = sizes_.radius();
        if (radius > most_moves) throw std::runtime_error("states lie beyond the supported depth of 32,000 moves");
        if (!frontier_.expand_layer(radius, budget)) return false;
        const auto known_before = static_cast<std::uint64_t>(sizes_.total(innermost_, radius));
        sizes_.known.push_back(frontier_.communicator().sum(stored_states()) - known_before);
        return true;
    }

    void reserve(Cost radius) override { frontier_.visited().rebuild(share_of_rank(innermost_, radius)); }

    /// Moves can be undone, so they lead from a layer only to itself and its two neighbours.
    void drop_inner_layers() override {
        const Cost radius = sizes_.radius();
        const Cost needed = radius - 1;
        const double unneeded_states = sizes_.total(innermost_, needed - 1);
        const bool table_will_grow = sizes_.at(radius + 1) > sizes_.total(needed, radius) / 2;
        if (unneeded_states < 1e5 || (!table_will_grow && unneeded_states < sizes_.total(needed, radius))) return;
        innermost_ = needed;
        // Growth can end abruptly, so a steep forecast is not paid for in advance.
        const std::size_t expected = std::min(share_of_rank(needed, radius + 1), share_of_rank(needed, radius) / 4 * 9);
        frontier_.visited().rebuild(expected, needed);
    }

    NodeCounts counts() const override { return frontier_.counts(); }
    std::uint64_t stored_states() const override { return frontier_.visited().size(); }

    const S& space() const { return frontier_.space(); }
    const auto& visited() const { return frontier_.visited(); }

  private:
    Remainder expand(std::span<const Node> parents, Buffer<Node>& children) override {
        const S& rules = space();
        const bool replays = inverses_ == Inverses::replayed;
        generate_children(rules, DirectHeuristic<S>{&rules}, parents, children, [&](const Node& parent, auto&& visit) {
            rules.successors(parent.state, [&](typename S::Move move, const State& next) {
                if (replays) require_undone(rules, parent.state, move, next);
                visit(move, next, 1);
            });
        });
        return {};
    }

    void open(std::span<Node> nodes, List& list) override {
        for (const Node& node : nodes) {
            if (node.g < max_depth_) list.push(node.g, 0, node);
        }
    }

    std::size_t share_of_rank(Cost first, Cost last) const {
        return static_cast<std::size_t>(1.02 * sizes_.total(first, last) / frontier_.communicator().size());
    }

    Cost max_depth_;
    Inverses inverses_;
    Frontier<S, Memo> frontier_;
    Cost innermost_ = 0;  // the first layer that is still in the table
};

}  // namespace psearch
