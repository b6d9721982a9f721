// Branch and bound over plans. Each axis has its own integer program, whose variables are the counts of its moves.
// Where the cheapest plan leaves a pair tangled, there is a branch for each way out. Where it is valid, some of its
// moves are advised, and there is a branch for each way in which a plan could need others.
#include "planner.hpp"

#include <algorithm>

#include "gates.hpp"
#include "tableau.hpp"

namespace psearch::unlock {
namespace {

constexpr int axes = 2;
constexpr int axis_of(int move) { return direction_of(move) / 2; }
constexpr std::uint8_t variable_of(int move) { return 1 + 2 * piece_of(move) + move % 2; }

/// The variables that add up to a pair's moves in a direction.
std::array<std::uint8_t, 2> variables_of(Pair pair, int direction, MoveSet without = 0) {
    const auto variable = [&](int move) { return has(without, move) ? Demand::none : variable_of(move); };
    const auto [second, first] = pair.moves(direction);
    return {variable(second), variable(first)};
}

/// One way to take a pair apart.
struct Exit {
    Quad route;
    Quad gap;  // on its side, how far the pair must end up moving; far below zero on the others
    int side;

    /// The moves that it needs beyond those made.
    Quad lacking(Quad made) const {
        const Quad needed = max(made, route);
        return max(needed, gap + reversed(needed)) - made;
    }
};

constexpr int most_exits = directions * RouteTable::most_routes;

/// Roughly the share of the work that is left in a branch which lacks this many moves.
constexpr auto branch_sizes = [] {
    std::array<int, 32> sizes{1 << 20};
    for (std::size_t lacking = 1; lacking < sizes.size(); ++lacking) sizes[lacking] = sizes[lacking - 1] * 7 / 10;
    return sizes;
}();

template <int Capacity>
class Planner {
  public:
    Planner(const Position& position, const Inquiry& inquiry)
        : position_(position), inquiry_(inquiry), gates_(position) {}

    Advice advise() {
        if (list_exits()) {
            Axis nothing;
            nothing.reset();
            examine({&nothing, &nothing}, 0);
        }
        const std::int64_t effort = nodes_ + std::ssize(position_.pairs) / 4;
        if (abandoned_) return {0, {inquiry_.allowance, effort}};
        return {advised_, {finished() ? infinite : next_, effort}};
    }

  private:
    using Axis = Tableau<2 * Capacity>;
    using Axes = std::array<const Axis*, axes>;

    struct Choice {
        Pair pair;
        std::span<const Exit> exits;
    };

    /// Takes back the demands made during its life.
    class Scope {
      public:
        explicit Scope(Planner& planner) : demands_(planner.demands_), sizes_{demands_[0].size(), demands_[1].size()} {}
        ~Scope() {
            for (int axis = 0; axis < axes; ++axis) demands_[axis].resize(sizes_[axis]);
        }

      private:
        std::array<std::vector<Demand>, axes>& demands_;
        std::array<std::size_t, axes> sizes_;
    };

    static constexpr int most_depth = 150;  // keeps the stack under a megabyte
    static constexpr int nodes_between_checks = 256;

    bool finished() const { return abandoned_ || advised_ == position_.legal; }
    void advise_everything() { advised_ = position_.legal; }
    void demand(int direction, const Demand& demand) { demands_[axis_of(direction)].push_back(demand); }

    bool affordable(Cost cost) {
        if (cost > inquiry_.allowance) next_ = std::min(next_, cost);
        return cost <= inquiry_.allowance;
    }

    /// False if some pair has none.
    bool list_exits() {
        std::array<std::size_t, count_pairs(Capacity) + 1> begins{};
        exits_.reserve(position_.pairs.size() * 2 * directions);
        for_each_pair(position_.pieces(), [&](Pair pair) {
            if (position_.ignores(pair)) return;
            const Quad gaps = position_.table(pair).gaps(position_.offset(pair));
            for (int side = 0; side < directions; ++side) {
                const Quad gap = Quad{right, left, up, down} == side ? gaps : Quad{} - infinite;
                position_.for_each_route(pair, Aim::beyond, side, [&](Quad route) {
                    if (!affordable(sum(route))) return;
                    exits_.push_back({route, gap, side});
                    // The side on which a pair is already apart is the likeliest to suit a plan.
                    if (!any(route)) std::swap(exits_.back(), exits_[begins[open_]]);
                });
            }
            choices_[open_++].pair = pair;
            begins[open_] = exits_.size();
        });
        for (int i = 0; i < open_; ++i) {
            if (begins[i] == begins[i + 1]) return false;
            choices_[i].exits = {&exits_[begins[i]], begins[i + 1] - begins[i]};
        }
        return true;
    }

    /// Meets the demands, starting from the solution of fewer of them.
    void descend(Axes solved, int depth) {
        if (finished()) return;
        std::array<Axis, axes> own;
        for (int axis = 0; axis < axes; ++axis) {
            const auto unmet = [&](const Demand& demand) { return solved[axis]->shortfall(demand) > 0; };
            if (std::none_of(demands_[axis].rbegin(), demands_[axis].rend(), unmet)) continue;
            solved[axis] = &(own[axis] = *solved[axis]);
            const Cost other = solved[1 - axis]->cost();
            if (!own[axis].meet(demands_[axis], inquiry_.allowance - other)) return advise_everything();
            if (!affordable(own[axis].cost() + other)) return;
        }
        if (++nodes_ % nodes_between_checks == 0) abandoned_ = inquiry_.interrupted();
        if (depth == most_depth) return advise_everything();
        examine(solved, depth + 1);
    }

    void examine(const Axes& solved, int depth) {
        std::array<Quad, Capacity> made;
        for (int piece = 0; piece < position_.pieces(); ++piece) {
            const auto count = [&](int way) {
                return solved[axis_of(way)]->value(variable_of(piece * directions + way));
            };
            made[piece] = Quad{count(right), count(left), count(up), count(down)};
        }
        const auto made_by = [&](Pair pair) { return made[pair.second] + reversed(made[pair.first]); };

        Choice* tightest = nullptr;
        int least_size = infinite;
        for (Choice& choice : std::span(choices_.data(), open_)) {
            const int size = size_of_branches(choice, made_by(choice.pair));
            if (size < least_size) least_size = size, tightest = &choice;
        }
        if (tightest == nullptr) {
            Plan plan;
            std::memcpy(plan.data(), made.data(), position_.pieces() * sizeof(Quad));
            return cover(plan, solved, depth);
        }
        const Choice choice = *tightest;
        std::swap(*tightest, choices_[--open_]);
        untangle(choice, made_by(choice.pair), solved, depth);
        ++open_;
    }

    /// Infinite if the plan already takes the pair apart.
    static int size_of_branches(const Choice& choice, Quad made) {
        int size = 0;
        for (const Exit& exit : choice.exits) {
            const Quad lacking = exit.lacking(made);
            if (!any(lacking)) return infinite;
            size += branch_sizes[std::min<std::size_t>(sum(lacking), branch_sizes.size() - 1)];
        }
        return size;
    }

    void untangle(const Choice& choice, Quad made, const Axes& solved, int depth) {
        const std::size_t count = choice.exits.size();
        std::array<std::size_t, most_exits> order;
        for (std::size_t i = 0; i < count; ++i) order[i] = sum(choice.exits[i].lacking(made)) * most_exits + i;
        std::sort(order.begin(), order.begin() + count);

        const Scope excluded(*this);
        for (const std::size_t key : std::span(order.data(), count)) {
            const Exit& exit = choice.exits[key % most_exits];
            const Demand apart{variables_of(choice.pair, exit.side), variables_of(choice.pair, opposite(exit.side)),
                               exit.gap[exit.side]};
            Quad detour = exit.route;
            detour[exit.side] = 0;  // ending apart implies it
            {
                const Scope branch(*this);
                demand(exit.side, apart);
                demand_route(choice.pair, detour, 0);
                descend(solved, depth);
            }
            // Without a detour, that branch held every plan that ends on this side.
            if (!any(detour)) demand(exit.side, apart.negated());
        }
    }

    /// False if the route cannot be made without those moves.
    bool demand_route(Pair pair, Quad route, MoveSet without) {
        for (int direction = 0; direction < directions; ++direction) {
            if (route[direction] == 0) continue;
            const auto variables = variables_of(pair, direction, without);
            if (variables[0] == Demand::none && variables[1] == Demand::none) return false;
            demand(direction, {variables, {}, route[direction]});
        }
        return true;
    }

    /// Few pieces have few orders of moves, and a loose allowance admits too many plans to go through.
    bool ordering_pays(Cost cost) {
        const int pieces = position_.pieces();
        return inquiry_.selective && position_.knows(Aim::free) && inquiry_.allowance - cost < pieces - 3 &&
               ++valid_plans_ <= pieces * pieces * pieces;
    }

    /// The legal moves of a stuck set serve every plan that makes its first move and releases none of it.
    void cover(const Plan& plan, const Axes& solved, int depth) {
        if (!ordering_pays(solved[0]->cost() + solved[1]->cost())) return advise_everything();
        const MoveSet stuck = gates_.stuck(plan, position_.legal & ~advised_);
        if (stuck == 0) return advise_everything();
        advised_ |= stuck & position_.legal;

        const int first = std::countr_zero(stuck);
        const Demand makes_first{{variable_of(first)}, {}, 1};
        {
            const Scope branch(*this);
            demand(first, makes_first.negated());
            descend(solved, depth);
        }
        const Scope others(*this);
        demand(first, makes_first);
        for_each_move(stuck, [&](Move move) {
            for (const Release& release : *gates_.shut_gate(move, plan, stuck)) {
                const Scope branch(*this);
                if (demand_route(release.pair, release.route, stuck) && affordable(sum(release.route))) {
                    descend(solved, depth);
                }
            }
        });
    }

    const Position& position_;
    const Inquiry& inquiry_;
    Gates gates_;

    std::vector<Exit> exits_;
    std::array<Choice, count_pairs(Capacity)> choices_;  // the first `open_` are not yet made
    int open_ = 0;
    std::array<std::vector<Demand>, axes> demands_;

    MoveSet advised_ = 0;
    Cost next_ = infinite;  // the least cost that was cut off
    std::int64_t nodes_ = 0;
    int valid_plans_ = 0;
    bool abandoned_ = false;
};

}  // namespace

Advice plan(const Position& position, const Inquiry& inquiry) {
    if (position.pieces() <= most_pieces / 2) return Planner<most_pieces / 2>(position, inquiry).advise();
    return Planner<most_pieces>(position, inquiry).advise();
}

}  // namespace psearch::unlock
