// The `Perimeter` of one space. Each move is replayed once, when it is added, which covers every path that it can give.
#pragma once

#include <array>

#include "psearch/heuristics/perimeter.hpp"
#include "psearch/heuristics/typed_goal_layers.hpp"

namespace psearch {

template <TwoEnded S>
class TypedPerimeter final : public Perimeter {
    using State = typename S::State;
    using Move = typename S::Move;

  public:
    TypedPerimeter(const S& space, Resources resources, Cost max_radius) : space_(space) {
        layers_ = std::make_unique<TypedGoalLayers<S>>(space, resources, max_radius, Inverses::replayed);
    }

    const auto& table() const { return static_cast<const TypedGoalLayers<S>&>(*layers_).visited(); }

    /// Walks a group of states towards the goal in step, so that each waits for memory while the others work.
    [[gnu::flatten]] void look_up(std::string_view states, std::span<Cost> costs,
                                  std::span<Path> paths) const override {
        const Cost reach = radius();
        for (std::size_t first = 0; first < costs.size(); first += group_size) {
            Walks walks;
            std::size_t count = std::min(group_size, costs.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                walks[i] = {load<State>(states.data() + (first + i) * sizeof(State)), first + i, infinite, nullptr};
                table().prefetch(walks[i].state);
            }
            count = keep_if(walks, count, [&](Walk& walk) {
                const auto entry = table().find(walk.state);
                walk.moves_left = costs[walk.number] = entry && entry->cost() <= reach ? entry->cost() : infinite;
                if (walk.moves_left == infinite || paths.empty()) return false;
                paths[walk.number].resize(walk.moves_left * sizeof(Move));
                walk.next_move = paths[walk.number].data();
                return true;
            });
            while (count != 0) count = keep_if(walks, count, [&](Walk& walk) { return step(walk); });
        }
    }

  private:
    static constexpr std::size_t group_size = 64;

    struct Walk {
        State state;
        std::size_t number;  // among the states that were given
        Cost moves_left;
        char* next_move;  // where in its path
    };
    using Walks = std::array<Walk, group_size>;

    template <class Predicate>
    static std::size_t keep_if(Walks& walks, std::size_t count, Predicate&& goes_on) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            Walk walk = walks[i];
            if (goes_on(walk)) walks[kept++] = walk;
        }
        return kept;
    }

    /// Makes a walk's next move. False if it has reached the goal.
    bool step(Walk& walk) const {
        if (walk.moves_left-- == 0) {
            if (space_.is_goal(walk.state)) return false;
        } else if (const auto entry = table().find(walk.state)) {
            const Move move = space_.inverse(entry->link().move);
            std::memcpy(walk.next_move, &move, sizeof move);
            walk.next_move += sizeof move;
            if (play(space_, walk.state, move)) {
                table().prefetch(walk.state);
                return true;
            }
        }
        throw std::logic_error("the domain's inverse does not lead back to its goal");
    }

    const S& space_;
};

/// For a depth-first search: settles a block of nodes whose solutions within the threshold all start inside the
/// perimeter. Calls `found(cost, moves)` for each such solution, and has the worker cut off the other nodes.
template <TwoEnded S, class Node, class Worker, class Found>
void finish_in_perimeter(const Perimeter& perimeter, std::span<const Node> block, Cost threshold, Worker& worker,
                         const Found& found) {
    const auto& table = static_cast<const TypedPerimeter<S>&>(perimeter).table();
    for (const Node& node : block) table.prefetch(node.state);
    for (const Node& node : block) {
        const auto entry = table.find(node.state);
        const bool is_inside = entry && entry->cost() <= perimeter.radius();  // a layer may have been left unfinished
        const Cost f = node.g + (is_inside ? entry->cost() : perimeter.radius() + 1);
        if (!is_inside || f > threshold) {
            worker.cut_off(f);
            continue;
        }
        Cost distance = 0;
        Path rest;
        perimeter.look_up(bytes_of(node.state), {&distance, 1}, {&rest, 1});
        found(f, worker.path_to(node) + rest);
    }
}

}  // namespace psearch
