// The cost and time limits, as a library caller may give them.
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

#include "engine/graph.hpp"
#include "engine/ranks.hpp"
#include "psearch/solver/instance/saved_search.hpp"

namespace graphs {
namespace {

using namespace psearch;

TEST(CostLimit, AboveInfiniteIsNone) {
    const Graph graph(Kind::unit, 20'000, 2);
    const std::vector<Cost> distances = graph.distances();
    std::vector<std::uint32_t> nodes(18'000);  // enough for a perimeter, and none on the island
    std::iota(nodes.begin(), nodes.end(), 0);
    Settings settings;
    settings.max_cost = INT_MAX;
    const Results results = solve(*graph.puzzle(), starting_at(nodes), settings);
    for (const std::uint32_t node : nodes) {
        const Result& result = results.list[node];
        ASSERT_EQ(result.status, distances[node] == infinite ? Status::unsolvable : Status::solved) << node;
        ASSERT_EQ(result.cost, distances[node] == infinite ? 0 : distances[node]) << node;
    }
}

TEST(Limits, ThatAreNegativeOrNoNumberAreRefused) {
    const Graph graph(Kind::unit, 20, 2);
    Settings settings;
    settings.max_cost = -1;
    EXPECT_THROW(Solver(*graph.puzzle(), settings), UsageError);
    settings.max_cost = 0;
    for (const double seconds : {-1.0, std::nan("")}) {
        settings.time_limit = seconds;
        EXPECT_THROW(Solver(*graph.puzzle(), settings), UsageError);
    }
}

/// Goes on from a depth-first iteration that has used up the time limit.
Status resume_spent_search(Algorithm algorithm, Cost dfbnb_threshold) {
    Graph graph(Kind::unit, 50'000, 4);
    std::fill(graph.estimates.begin(), graph.estimates.end(), 0);
    const std::vector<Cost> distances = graph.distances();
    const auto start =
        static_cast<std::uint32_t>(std::find(distances.begin(), distances.end(), 11) - distances.begin());
    Communicator alone;
    const SavedSearch spent{{1, true, infinite, {Path()}, dfbnb_threshold}, {}, 100};

    Settings settings;
    settings.algorithm = algorithm;
    settings.time_limit = 100;
    const auto puzzle = graph.puzzle();
    Solver solver(*puzzle, settings);
    solver.submit({std::make_shared<const Batch>(starting_at({start})), 0, 1, 0, spent.gather(alone)});
    solver.close();
    simulated::Recorder recorder;
    solver.run(recorder);
    return recorder.results.list.at(0).status;
}

TEST(TimeLimit, CountsEarlierTimeOnlyIfTheEarlierTasksAreUsed) {
    EXPECT_EQ(resume_spent_search(Algorithm::ida, 0), Status::timeout);
    EXPECT_EQ(resume_spent_search(Algorithm::dfbnb, 0), Status::timeout);
    EXPECT_EQ(resume_spent_search(Algorithm::astar, 0), Status::solved);
    EXPECT_EQ(resume_spent_search(Algorithm::ida, 2), Status::solved);
}

}  // namespace
}  // namespace graphs
