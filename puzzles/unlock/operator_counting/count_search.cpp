// Branch and bound over move counts. A node of this search is a set of linear constraints, and its integer programs
// give the cheapest counts that meet them. It is cut off if those cost more than the allowance. Otherwise:
//  - If the counts leave some pair together, there is a branch for each way to separate it.
//  - If they are feasible, the legal moves of a stubborn set are selected. There is then a branch for each way in which
//    other counts could escape that set, and so need other moves.
//
// Wherever it gives up, it selects every legal move, which is always safe.
#include "unlock/operator_counting/count_search.hpp"

#include <algorithm>
#include <cstring>

#include "unlock/operator_counting/constraints.hpp"
#include "unlock/operator_counting/separations.hpp"
#include "unlock/operator_counting/stubborn_sets.hpp"

namespace psearch::unlock {
namespace {

/// For up to `Capacity` pieces.
template <int Capacity>
class CountSearch {
  public:
    CountSearch(const StateView& state, const Inquiry& inquiry)
        : state_(state), inquiry_(inquiry), stubborn_sets_(state) {}

    MoveSelection run() {
        if (list_separations()) {
            Program unconstrained;
            unconstrained.reset();
            branch({&unconstrained, &unconstrained}, 0);
        }
        const std::int64_t effort = nodes_ + std::ssize(state_.pairs) / 4;
        if (interrupted_) return {0, {inquiry_.allowance, effort}};
        return {selected_, {finished() ? infinite : least_cut_off_, effort}};
    }

  private:
    using Program = IntegerProgram<2 * Capacity>;
    /// A node's solved programs, by axis. Where its new constraints change nothing, it points to its parent's.
    using Programs = std::array<const Program*, axes>;
    using CountsByPiece = std::array<ByDirection, Capacity>;

    static constexpr int most_depth = 150;  // keeps the stack under a megabyte
    static constexpr int nodes_between_polls = 256;

    bool finished() const { return interrupted_ || selected_ == state_.legal; }
    void select_all() { selected_ = state_.legal; }

    /// Whether a cost is within the allowance. The least that is not becomes `Finding::next`.
    bool admit(Cost cost) {
        if (cost > inquiry_.allowance) least_cut_off_ = std::min(least_cut_off_, cost);
        return cost <= inquiry_.allowance;
    }

    /// False if some pair has no separation within the allowance.
    bool list_separations() {
        std::array<std::size_t, count_pairs(Capacity) + 1> begins{};
        const auto is_affordable = [&](Cost cost) { return admit(cost); };
        separations_.reserve(state_.pairs.size() * 2 * directions);
        for_each_pair(state_.pieces(), [&](Pair pair) {
            if (state_.ignores(pair)) return;
            append_separations(state_, pair, is_affordable, separations_);
            pairs_[open_pairs_++].pair = pair;
            begins[open_pairs_] = separations_.size();
        });
        for (int i = 0; i < open_pairs_; ++i) {
            if (begins[i] == begins[i + 1]) return false;
            pairs_[i].separations = {&separations_[begins[i]], begins[i + 1] - begins[i]};
        }
        return true;
    }

    /// Solves the node that `constraints_` describes, starting from its parent's programs, and searches below it.
    void visit_node(Programs programs, int depth) {
        if (finished()) return;
        std::array<Program, axes> own;
        for (int axis = 0; axis < axes; ++axis) {
            const std::vector<LinearConstraint>& constraints = constraints_.of_axis(axis);
            const auto is_violated = [&](const LinearConstraint& one) { return programs[axis]->violation(one) > 0; };
            if (std::none_of(constraints.rbegin(), constraints.rend(), is_violated)) continue;

            own[axis] = *programs[axis];
            programs[axis] = &own[axis];
            const Cost other_axis = programs[1 - axis]->cost();
            if (!own[axis].solve(constraints, inquiry_.allowance - other_axis)) return select_all();
            if (!admit(own[axis].cost() + other_axis)) return;
        }
        if (++nodes_ % nodes_between_polls == 0) interrupted_ = inquiry_.interrupted();
        if (depth == most_depth) return select_all();
        branch(programs, depth + 1);
    }

    void branch(const Programs& programs, int depth) {
        CountsByPiece counts;
        read_counts(programs, counts);
        PairSeparations* const unseparated = pair_to_branch_on(counts);
        if (unseparated == nullptr) {
            MoveCounts by_move;
            std::memcpy(by_move.data(), counts.data(), state_.pieces() * sizeof(ByDirection));
            return branch_on_stubborn_set(by_move, programs, depth);
        }
        const PairSeparations chosen = *unseparated;
        std::swap(*unseparated, pairs_[--open_pairs_]);
        branch_on_pair(chosen, relative_moves(counts, chosen.pair), programs, depth);
        ++open_pairs_;
    }

    void read_counts(const Programs& programs, CountsByPiece& counts) const {
        for (int piece = 0; piece < state_.pieces(); ++piece) {
            const auto count = [&](int direction) {
                return programs[axis_of(direction)]->value(variable_of(piece * directions + direction));
            };
            counts[piece] = ByDirection{count(right), count(left), count(up), count(down)};
        }
    }

    static ByDirection relative_moves(const CountsByPiece& counts, Pair pair) {
        return counts[pair.second] + swap_opposites(counts[pair.first]);
    }

    /// Of the pairs that the counts leave together, the one that promises the smallest search. Null if there is none.
    PairSeparations* pair_to_branch_on(const CountsByPiece& counts) {
        PairSeparations* best = nullptr;
        int least_size = infinite;
        for (PairSeparations& candidate : std::span(pairs_.data(), open_pairs_)) {
            const int size = candidate.branching_size(relative_moves(counts, candidate.pair));
            if (size < least_size) {
                least_size = size;
                best = &candidate;
            }
        }
        return best;
    }

    /// A branch for each separation, starting with those that need the fewest moves beyond the pair's `made`.
    void branch_on_pair(const PairSeparations& chosen, ByDirection made, const Programs& programs, int depth) {
        const auto& [pair, separations] = chosen;
        std::array<std::size_t, PairSeparations::most> order;  // the moves missing, times `most`, plus the index
        for (std::size_t i = 0; i < separations.size(); ++i) {
            order[i] = sum(separations[i].missing(made)) * PairSeparations::most + i;
        }
        std::sort(order.begin(), order.begin() + separations.size());

        const ConstraintStack::Scope later_branches(constraints_);
        for (const std::size_t key : std::span(order.data(), separations.size())) {
            const Separation& separation = separations[key % PairSeparations::most];
            const int side = separation.side;
            const LinearConstraint ends_apart = ends_further(pair, side, separation.displacement[side]);
            ByDirection detour = separation.route;
            detour[side] = 0;  // ending apart implies the moves towards that side
            {
                const ConstraintStack::Scope this_branch(constraints_);
                constraints_.add(axis_of(side), ends_apart);
                constraints_.add_route(pair, detour, 0);
                visit_node(programs, depth);
            }
            // Without a detour, that branch held all counts that end on this side, so the later ones need not.
            if (!any(detour)) constraints_.add(axis_of(side), ends_apart.negated());
        }
    }

    /// Few pieces have few orders of moves, and a loose allowance admits too many counts to go through.
    bool stubborn_sets_pay(Cost cost) {
        const int pieces = state_.pieces();
        return inquiry_.selective && state_.has_routes(RouteTarget::unblocked) &&
               inquiry_.allowance - cost < pieces - 3 && ++feasible_nodes_ <= pieces * pieces * pieces;
    }

    /// A set that is stubborn for these counts also serves all others that make its first move and affect none of its
    /// moves. The branches cover the rest. A set with no legal move is a deadlock, and so rules its counts out.
    void branch_on_stubborn_set(const MoveCounts& counts, const Programs& programs, int depth) {
        if (!stubborn_sets_pay(programs[0]->cost() + programs[1]->cost())) return select_all();
        const MoveSet stubborn = stubborn_sets_.find(counts, state_.legal & ~selected_);
        if (stubborn == 0) return select_all();
        selected_ |= stubborn & state_.legal;

        const int first = std::countr_zero(stubborn);
        {
            const ConstraintStack::Scope without_first(constraints_);
            constraints_.add(axis_of(first), is_made(first).negated());
            visit_node(programs, depth);
        }
        const ConstraintStack::Scope with_first(constraints_);
        constraints_.add(axis_of(first), is_made(first));
        for_each_move(stubborn, [&](Move move) {
            for (const auto& [route, pair] : *stubborn_sets_.failed_condition(move, counts, stubborn)) {
                const ConstraintStack::Scope affecting_move(constraints_);
                if (constraints_.add_route(pair, route, stubborn) && admit(sum(route))) visit_node(programs, depth);
            }
        });
    }

    const StateView& state_;
    const Inquiry& inquiry_;
    StubbornSets stubborn_sets_;

    std::vector<Separation> separations_;
    std::array<PairSeparations, count_pairs(Capacity)> pairs_;
    int open_pairs_ = 0;  // the first so many of `pairs_` have not been branched on above the current node
    ConstraintStack constraints_;

    MoveSet selected_ = 0;
    Cost least_cut_off_ = infinite;
    std::int64_t nodes_ = 0;
    int feasible_nodes_ = 0;
    bool interrupted_ = false;
};

}  // namespace

MoveSelection search_move_counts(const StateView& state, const Inquiry& inquiry) {
    if (state.pieces() <= most_pieces / 2) return CountSearch<most_pieces / 2>(state, inquiry).run();
    return CountSearch<most_pieces>(state, inquiry).run();
}

}  // namespace psearch::unlock
