// Breadth-first layers around the goal: counted by `explore`, and kept as the perimeter that a batch shares.
#pragma once

#include <cmath>
#include <span>

#include "psearch/heuristics/heuristic.hpp"
#include "psearch/kernels/frontier.hpp"

namespace psearch {

class GoalLayers {
  public:
    virtual ~GoalLayers() = default;

    /// Adds the next layer to `sizes`; 0 after the last. Collective. If the budget ends first, it gives false and
    /// may be called again. After it has thrown, it may not, but all within the radius is still right.
    virtual bool grow(Budget& budget) = 0;
    /// Makes room for the layers up to `radius`, by their present rate of growth.
    virtual void reserve(Cost radius) = 0;
    /// Drops the layers that `grow` no longer needs, if that frees much.
    virtual void forget() = 0;
    /// Finds the shortest path for each of the states, given as bytes. Beyond the radius, the cost is `infinite`.
    /// With no room for paths, it gives the costs alone.
    virtual void look_up(std::string_view states, std::span<Cost> costs, std::span<Path> paths) const = 0;

    Cost radius() const { return static_cast<Cost>(sizes.size()) - 1; }

    /// A forecast beyond the radius. Layers grow unevenly where the graph is bipartite, so it goes by twos.
    double size_at(Cost depth) const {
        const auto size = [&](Cost at) { return at < 0 ? 1.0 : static_cast<double>(sizes[at]); };
        if (depth <= radius()) return size(depth);
        const Cost like = radius() - (depth - radius()) % 2;
        const double rate = radius() < 2 ? 9 : size(radius()) / std::max(size(radius() - 2), 1.0);
        return size(like) * std::pow(rate, (depth - like) / 2);
    }
    double total(Cost first, Cost last) const {
        double sum = 0;
        for (Cost depth = std::max(first, 0); depth <= last; ++depth) sum += size_at(depth);
        return sum;
    }

    std::vector<std::uint64_t> sizes{1};  // over all ranks
    Counts counts;                        // of this rank, as is the next
    std::uint64_t stored = 0;
};

template <TwoEnded S>
class GoalLayersOf final : public GoalLayers {
    using State = typename S::State;

  public:
    /// It can grow to the given depth.
    GoalLayersOf(const S& space, Resources resources, Team& team, Aim aim, Cost depth) : layers_(resources) {
        layers_.reset(space, {&space}, aim, {.limit = depth - 1, .team = &team});
        layers_.add_root(from_goal, space.goal());
    }

    bool grow(Budget& budget) override {
        if (radius() > most_moves) throw std::runtime_error("states lie beyond the supported depth of 32,000 moves");
        if (!layers_.expand(from_goal, radius(), -1, budget)) return false;
        counts = layers_.counts();
        stored = table().size();
        sizes.push_back(layers_.team().sum(stored) - static_cast<std::uint64_t>(total(oldest_, radius())));
        return true;
    }

    void reserve(Cost to) override { layers_.table(from_goal).rebuild(share(oldest_, to)); }

    /// A move leads from a layer only to itself and its two neighbours.
    void forget() override {
        const Cost needed = radius() - 1;
        const double dead = total(oldest_, needed - 1);
        const bool doubling = size_at(radius() + 1) > total(needed, radius()) / 2;
        if (dead < 1e5 || (!doubling && dead < total(needed, radius()))) return;
        oldest_ = needed;
        // Growth can end abruptly, so a steep forecast is not paid for in advance.
        const std::size_t expected = std::min(share(needed, radius() + 1), share(needed, radius()) / 4 * 9);
        layers_.table(from_goal).rebuild(expected, needed);
    }

    /// Walks all the states in step, so that each waits for memory while the others work.
    [[gnu::flatten]] void look_up(std::string_view states, std::span<Cost> costs,
                                  std::span<Path> paths) const override {
        constexpr std::size_t group = 64;
        for (std::size_t first = 0; first < costs.size(); first += group) {
            std::array<Walk, group> walks;
            std::size_t count = std::min(group, costs.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                walks[i] = {load<State>(states.data() + (first + i) * sizeof(State)), first + i, infinite, nullptr};
                table().prefetch(walks[i].state);
            }
            count = keep(walks, count, [&](Walk& walk) {
                const auto entry = table().find(walk.state);
                walk.left = costs[walk.number] = entry && entry->cost() <= radius() ? entry->cost() : infinite;
                if (walk.left == infinite || paths.empty()) return false;
                paths[walk.number].resize(walk.left * sizeof(typename S::Move));
                walk.out = paths[walk.number].data();
                return true;
            });
            while (count != 0) count = keep(walks, count, [&](Walk& walk) { return step(walk); });
        }
    }

    const auto& table() const { return layers_.table(from_goal); }

  private:
    struct Walk {
        State state;
        std::size_t number;
        Cost left;
        char* out;
    };

    template <class Walks, class Predicate>
    static std::size_t keep(Walks& walks, std::size_t count, Predicate&& goes_on) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            Walk walk = walks[i];
            if (goes_on(walk)) walks[kept++] = walk;
        }
        return kept;
    }

    bool step(Walk& walk) const {
        const S& space = layers_.space();
        if (walk.left-- == 0) {
            if (space.is_goal(walk.state)) return false;
        } else if (const auto entry = table().find(walk.state)) {
            const typename S::Move move = space.inverse(entry->link().move);
            std::memcpy(walk.out, &move, sizeof move);
            walk.out += sizeof move;
            if (play(space, walk.state, move)) return table().prefetch(walk.state), true;
        }
        throw std::logic_error("the domain's inverse does not lead back to its goal");
    }

    std::size_t share(Cost first, Cost last) const {
        return static_cast<std::size_t>(1.02 * total(first, last) / layers_.team().size());
    }

    Layers<S, DirectHeuristic<S>> layers_;
    Cost oldest_ = 0;  // the first layer in the table
};

}  // namespace psearch
