#include "psearch/solver/explore.hpp"

#include <fmt/format.h>

namespace psearch {

std::string goal_to_explore(const Puzzle& puzzle) {
    if (!puzzle.description().two_ended) {
        throw UsageError(fmt::format("explore needs a single goal state and reversible moves, which {} lacks",
                                     puzzle.description().name));
    }
    return puzzle.solved();
}

ExploreOutcome explore_from(std::string_view goal, Cost max_depth, SolverContext& context, Communicator& communicator,
                            const Solver::LayerReport& report) {
    std::unique_ptr<Stage> stage;  // may own the space that the layers search
    std::unique_ptr<GoalLayers> layers;
    Budget budget{{context.settings.stop}};

    const auto count_next_layer = [&] {
        if (!layers) {
            stage = context.puzzle.stage(context.memory);
            layers = stage->pose(goal).make_goal_layers(context.resources(communicator), max_depth);
            return true;
        }
        layers->drop_inner_layers();
        const NodeCounts before = layers->counts();
        if (!layers->grow(budget)) return false;
        const NodeCounts added = layers->counts() - before;
        context.add_activity({.expanded = added.expanded,
                              .generated = added.generated,
                              .expanded_in_proof = added.expanded,
                              .stored = layers->stored_states()});
        return true;
    };

    while (true) {
        const std::optional<bool> counted = communicator.agree(count_next_layer, std::logical_and<>());
        if (!counted) return ExploreOutcome::out_of_memory;
        if (!*counted) return ExploreOutcome::stopped;
        const LayerSizes& sizes = layers->sizes();
        if (sizes.is_complete()) return ExploreOutcome::complete;
        report(sizes.radius(), sizes.known.back());
        if (sizes.radius() == max_depth) return ExploreOutcome::complete;
    }
}

}  // namespace psearch
