// Bidirectional search: Dijkstra's algorithm from the start and from the goal, until the two meet (Nicholson 1966).
//
// Priority   On each side the least g first. The side with fewer open nodes expands the next layer.
// Pruning    A state that the same side has reached as cheaply before.
// Stopping   When the best meeting costs no more than the two sides' least g together, and one move.
//
// Why that is optimal. Each side has expanded all states nearer than its least g, and has generated their successors.
// A solution that costs no more than the two least g together therefore has a state that both sides have generated at
// its optimal cost, and the later of them noted the meeting. So any solution not yet seen costs at least one more.
#pragma once

#include <array>

#include "psearch/algorithms/search.hpp"
#include "psearch/kernels/best_first/frontier.hpp"
#include "psearch/kernels/best_first/trace_path.hpp"
#include "psearch/kernels/incumbent.hpp"

namespace psearch {

template <class S, class BlindHeuristic>
class Bidirectional final : public Search, BestFirstPolicy<S, typename BlindHeuristic::Memo> {
    using State = typename S::State;
    using Move = typename S::Move;
    using Policy = BestFirstPolicy<S, typename BlindHeuristic::Memo>;
    using typename Policy::List;
    using typename Policy::Node;
    using Side = Frontier<S, typename BlindHeuristic::Memo>;
    using Summaries = std::array<LayerSummary, 2>;  // forward and backward

  public:
    explicit Bidirectional(Resources resources) : forward_(resources, *this), backward_(resources, *this) {}

    void start(const S& space, const State& start, const BlindHeuristic& heuristic, const SearchSetup& setup) {
        const FrontierOptions options{.block_size = FrontierOptions::BlockSize::full};
        heuristic_ = heuristic;
        max_cost_ = setup.max_cost;
        bounds_.reset(setup.from.lower_bound, setup.max_cost, infinite);  // each side stores only half of a cost
        incumbent_.reset(setup.max_cost);
        opposite_ = nullptr;  // the backward side still holds the last instance
        forward_.reset(space, start, {}, options);
        opposite_ = &forward_;
        backward_.reset(space, space.goal(), {}, options);
        turn_to(forward_);
    }

    Verdict advance(Budget& budget) override {
        for (bool may_go_on = true;;) {
            const Summaries all_ranks = summaries();
            const LayerSummary& forward = all_ranks[0];
            const LayerSummary& backward = all_ranks[1];
            const Cost best = forward.best_cost;
            const Cost unseen = forward.least_priority == infinite
                                    ? infinite
                                    : add_bounds(forward.least_priority + 1, backward.least_priority);
            bounds_.raise_lower(std::min(unseen, best), counts().expanded);
            if (bounds_.is_optimal(best)) bounds_.record_solution(best, path_through_meeting(best));
            if (bounds_.verdict() != Verdict::undecided || !may_go_on) return bounds_.verdict();

            // A layer that was cut short is finished first, so that the counts do not depend on the clock.
            const auto least_g = [&] { return (expanding_ == &forward_ ? forward : backward).least_priority; };
            if (least_g() != expanding_->layer())
                turn_to(backward.open_nodes < forward.open_nodes ? backward_ : forward_);
            if (least_g() > greatest_cost<S>) return Verdict::out_of_range;
            may_go_on = expanding_->expand_layer(least_g(), budget);
        }
    }

    NodeCounts counts() const override { return forward_.counts() + backward_.counts(); }
    std::uint64_t stored_states() const override { return forward_.visited().size() + backward_.visited().size(); }

  private:
    void turn_to(Side& side) {
        expanding_ = &side;
        opposite_ = &side == &forward_ ? &backward_ : &forward_;
    }

    Summaries summaries() const {
        const Summaries mine{forward_.local_summary(incumbent_.cost()), backward_.local_summary(infinite)};
        return forward_.communicator().all_reduce(mine, [](const Summaries& a, const Summaries& b) {
            return Summaries{LayerSummary::merge(a[0], b[0]), LayerSummary::merge(a[1], b[1])};
        });
    }

    Path path_through_meeting(Cost cost) const {
        const State meeting = incumbent_.broadcast(forward_.communicator(), cost).state;
        Path path = trace_path(forward_, meeting);
        for_each_in<Move>(reversed<Move>(trace_path(backward_, meeting)),
                          [&](Move move) { path.append(bytes_of<Move>(forward_.space().inverse(move))); });
        return path;
    }

    // The expanding side calls the next two, from all threads. Meanwhile nothing writes to the opposite side's table.

    Remainder expand(std::span<const Node> parents, Buffer<Node>& children) override {
        generate_children(forward_.space(), heuristic_, parents, children);
        return {};
    }

    void open(std::span<Node> nodes, List& list) override {
        if (opposite_ != nullptr) look_for_meetings(nodes);
        for (const Node& node : nodes) {
            if (node.g <= max_cost_) list.push(node.g, 0, node);
        }
    }

    /// A state has the same owner on both sides, so a meeting is always within one rank.
    void look_for_meetings(std::span<const Node> nodes) {
        const auto& visited = opposite_->visited();
        for (const Node& node : nodes) visited.prefetch(node.state);
        for (const Node& node : nodes) {
            const auto entry = visited.find(node.state);
            if (!entry) continue;
            const Cost cost = node.g + entry->cost();
            if (incumbent_.offer(cost, node) && bounds_.is_optimal(cost)) expanding_->halt();
        }
    }

    Side forward_;
    Side backward_;
    Side* expanding_ = &forward_;
    const Side* opposite_ = nullptr;
    Incumbent<Node> incumbent_;
    BlindHeuristic heuristic_;
    Cost max_cost_ = infinite;
};

template <>
struct Registration<Algorithm::bidirectional> {
    static constexpr AlgorithmTraits traits{
        .name = "bidirectional", .uses_heuristic = false, .searches_from_goal = true};

    template <class S, class BlindHeuristic>
    using Type = Bidirectional<S, BlindHeuristic>;
};

}  // namespace psearch
