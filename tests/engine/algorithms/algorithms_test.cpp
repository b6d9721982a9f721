#include <gtest/gtest.h>

#include <algorithm>

#include "engine/graph.hpp"
#include "engine/ranks.hpp"
#include "psearch/domain/random.hpp"

namespace graphs {
namespace {

using namespace psearch;

std::vector<std::uint32_t> some_nodes(const Graph& graph, int count, std::uint64_t seed) {
    Random random(seed);
    std::vector<std::uint32_t> nodes{0, static_cast<std::uint32_t>(graph.edges.size() - 1)};
    while (std::ssize(nodes) < count) nodes.push_back(random.below(graph.edges.size()));
    return nodes;
}

void expect_optimal(const Graph& graph, const std::vector<std::uint32_t>& nodes, const Results& results,
                    Cost limit = infinite) {
    const std::vector<Cost> distances = graph.distances();
    const auto puzzle = graph.puzzle();
    const Batch batch = starting_at(nodes);
    Player player(*puzzle);
    ASSERT_EQ(results.size(), nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Cost distance = distances[nodes[i]];
        if (distance == infinite || distance > limit) {
            EXPECT_EQ(results.list[i].status, limit == infinite ? Status::unsolvable : Status::over_limit) << nodes[i];
            continue;
        }
        ASSERT_EQ(results.list[i].status, Status::solved) << nodes[i];
        EXPECT_EQ(results.list[i].cost, distance) << nodes[i];
        const Replay replay = player.replay(batch.instances[i], results.moves[i]);
        EXPECT_EQ(replay.fault, "");
        EXPECT_EQ(replay.cost, distance);
    }
}

std::vector<Algorithm> all_algorithms() {
    std::vector<Algorithm> all;
    while (all.size() < algorithm_names().size()) all.push_back(static_cast<Algorithm>(all.size()));
    return all;
}

class Algorithms : public testing::TestWithParam<std::tuple<Kind, Algorithm>> {
  protected:
    void SetUp() override {
        if (kind == Kind::directed && traits_of(settings.algorithm).searches_from_goal) {
            EXPECT_THROW(Solver(*Graph(kind, 10, 1).puzzle(), settings), UsageError);
            GTEST_SKIP() << "refused, as it should be";
        }
    }

    /// Without a visited table, the work grows with the number of paths.
    int large() const { return traits_of(settings.algorithm).stores_states ? 60'000 : 3000; }

    Kind kind = std::get<0>(GetParam());
    Settings settings = [] {
        Settings chosen;
        chosen.algorithm = std::get<1>(GetParam());
        return chosen;
    }();
};

TEST_P(Algorithms, AgreeWithDijkstraAtAnyThreadCount) {
    for (const int threads : {1, 2, 8}) {
        settings.threads = threads;
        for (const int size : {12, 300, large()}) {
            const Graph graph(kind, size, size + threads);
            const auto nodes = some_nodes(graph, size > 300 ? 6 : 60, threads);
            expect_optimal(graph, nodes, solve(*graph.puzzle(), starting_at(nodes), settings));
        }
    }
}

TEST_P(Algorithms, AcceptASolutionAtTheLimitAndNoneBeyond) {
    const Graph graph(kind, 400, 5);
    const auto nodes = some_nodes(graph, 150, 5);
    for (const Cost limit : {0, 1, 4, 5, 6, 24, 25, 37}) {
        settings.max_cost = limit;
        expect_optimal(graph, nodes, solve(*graph.puzzle(), starting_at(nodes), settings), limit);
    }
}

TEST_P(Algorithms, AgreeWithDijkstraOverRanks) {
    for (const auto& [ranks, threads, size] : {std::tuple{2, 2, large() / 3}, {3, 1, 300}, {11, 1, 60}}) {
        settings.threads = threads;
        const Graph graph(kind, size, ranks);
        const auto nodes = some_nodes(graph, 4, ranks);
        expect_optimal(graph, nodes,
                       simulated::solve_together(ranks, ranks, *graph.puzzle(), starting_at(nodes), settings));
    }
}

INSTANTIATE_TEST_SUITE_P(, Algorithms,
                         testing::Combine(testing::Values(Kind::directed, Kind::undirected, Kind::unit),
                                          testing::ValuesIn(all_algorithms())));

TEST(ManyRanks, FindTheOptimum) {
    const Graph graph(Kind::unit, 3000, 8);
    const std::vector<std::uint32_t> nodes{77};
    ASSERT_LT(graph.distances()[77], infinite);
    for (const Algorithm algorithm : {Algorithm::bidirectional, Algorithm::astar, Algorithm::ida}) {
        Settings settings;
        settings.algorithm = algorithm;
        expect_optimal(graph, nodes, simulated::solve_together(256, 4, *graph.puzzle(), starting_at(nodes), settings));
    }
}

TEST(Perimeter, GrowsWithALargeBatchAndStaysExact) {
    const Graph graph(Kind::unit, 50'000, 2);
    const auto nodes = some_nodes(graph, 20'000, 2);
    for (const Cost limit : {9, infinite}) {
        Settings settings;
        settings.threads = 2;
        settings.max_cost = limit;
        const Results results = solve(*graph.puzzle(), starting_at(nodes), settings);
        expect_optimal(graph, nodes, results, limit);
        const auto looked_up = [](const Result& result) { return result.algorithm == Algorithm::bidirectional; };
        EXPECT_GT(std::count_if(results.list.begin(), results.list.end(), looked_up), 1000);
    }
}

TEST(Explore, CountsTheNodesAtEachDistance) {
    const Graph graph(Kind::unit, 600'000, 3);
    std::vector<std::uint64_t> expected;
    for (const Cost distance : graph.distances()) {
        if (distance == infinite) continue;
        expected.resize(std::max<std::size_t>(expected.size(), distance + 1));
        ++expected[distance];
    }
    for (const int ranks : {1, 3}) {
        Settings settings;
        settings.threads = 2;
        simulated::on_ranks(ranks, 1, *graph.puzzle(), settings, [&](Solver& solver, Exchange& exchange) {
            std::vector<std::uint64_t> found;
            EXPECT_EQ(ExploreOutcome::complete,
                      solver.explore(infinite, exchange,
                                     [&](Cost /*depth*/, std::uint64_t count) { found.push_back(count); }));
            EXPECT_EQ(found, expected);
        });
    }
}

}  // namespace
}  // namespace graphs
