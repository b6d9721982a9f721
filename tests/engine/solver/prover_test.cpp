#include "psearch/solver/instance/prover.hpp"

#include <gtest/gtest.h>

#include "engine/graph.hpp"

namespace graphs {
namespace {

using namespace psearch;

/// Gives the prover short turns until it has a proof or nothing left to try.
bool proves_unsolvable(Prover& prover) {
    while (prover.has_work()) {
        Budget turn{.expansions = 50};
        if (prover.refutes(turn)) return true;
    }
    return false;
}

TEST(Prover, RefutesJustTheInstancesThatDijkstraFindsUnsolvable) {
    for (const Kind kind : {Kind::directed, Kind::undirected, Kind::unit}) {
        const Graph graph(kind, 600, 7);
        const std::vector<Cost> distances = graph.distances();
        const auto puzzle = graph.puzzle();
        SolverContext context(*puzzle, {});
        int refuted = 0;
        for (std::uint32_t node = 0; node < distances.size(); ++node) {
            Prover prover(context, bytes_of(node), node);
            ASSERT_TRUE(prover.prepare_turn(Algorithm::ida));
            const bool is_refuted = proves_unsolvable(prover);
            EXPECT_EQ(is_refuted, distances[node] == infinite) << node;
            refuted += is_refuted ? 1 : 0;
        }
        EXPECT_GE(refuted, 60);
    }
}

TEST(Prover, HasNoWorkBesideASearchThatEndsByItself) {
    const Graph graph(Kind::unit, 600, 7);
    const auto puzzle = graph.puzzle();
    SolverContext context(*puzzle, {});
    const std::uint32_t node = 599;
    EXPECT_FALSE(Prover(context, bytes_of(node), 0).prepare_turn(Algorithm::astar));
}

TEST(Prover, ProvesNothingWithoutMemoryAndStartsOverWhenThereIsSome) {
    const Graph graph(Kind::unit, 600, 7);
    const auto puzzle = graph.puzzle();
    std::vector<std::string> notices;
    Settings settings;
    settings.notice = [&](std::string_view text) { notices.emplace_back(text); };
    SolverContext context(*puzzle, settings);
    const std::uint32_t on_island = 599;
    Prover prover(context, bytes_of(on_island), 4);
    {
        const Charge shortage(context.memory, context.memory.available() - 100);
        ASSERT_TRUE(prover.prepare_turn(Algorithm::ida));
        EXPECT_FALSE(proves_unsolvable(prover));
    }
    ASSERT_TRUE(prover.prepare_turn(Algorithm::ida));
    EXPECT_TRUE(proves_unsolvable(prover));
    ASSERT_EQ(notices.size(), 1);
    EXPECT_TRUE(notices[0].starts_with("instance 5: if it has no solution, the proof needs more memory"));
}

}  // namespace
}  // namespace graphs
