// Memory and time limits, interruptions, and searches over ranks, on instances that take a while.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/ranks.hpp"
#include "puzzles/sliding/plain.hpp"

namespace plain {
namespace {

using namespace psearch;

class HardBoard : public testing::Test {
  protected:
    Results solve_with(const Settings& chosen) const { return solve(*game.puzzle, *batch, chosen); }

    Game game = tiles(4, 4);
    std::shared_ptr<const Batch> batch = std::make_shared<Batch>(game.generate(1, 90, 3));
    int optimum = costs(solve_with(settings(Algorithm::astar, "small")))[0];
};

TEST_F(HardBoard, RepeatsItsCountsWhenBothMethodsAreNamed) {
    for (const Algorithm algorithm : {Algorithm::astar, Algorithm::ida}) {
        const Result first = solve_with(settings(algorithm, "manhattan")).list[0];
        const Result second = solve_with(settings(algorithm, "manhattan")).list[0];
        EXPECT_EQ(first.cost, optimum);
        EXPECT_GT(first.expanded, 300'000);
        EXPECT_EQ(first.expanded, second.expanded);
        EXPECT_EQ(first.generated, second.generated);
    }
}

TEST_F(HardBoard, RepeatsItsCountsFromBothEnds) {
    const Batch shallow = game.generate(1, 32, 2);
    const auto expanded = [&] {
        return solve(*game.puzzle, shallow, settings(Algorithm::bidirectional, "none")).list[0].expanded;
    };
    EXPECT_EQ(expanded(), expanded());
}

TEST_F(HardBoard, SharesTheBestTablesThatFitOnEveryRank) {
    const Batch hard = game.generate(1, std::nullopt, 3);
    const Chunk chunk{std::make_shared<Batch>(hard), 0, 1, 0, {}};
    simulated::Recorder recorder;
    LocalNetwork network(2);
    const auto rank = [&](int number, std::size_t memory) {
        Settings chosen = settings(Algorithm::ida, "auto");
        chosen.memory = memory;
        Solver solver(*game.puzzle, chosen);
        solver.foresee(1'000'000);
        for (int again = 0; again < 6; ++again) solver.solve_together(chunk, network[number], recorder);
    };
    {
        const std::jthread roomy(rank, 0, 1 << 30);
        const std::jthread tight(rank, 1, 5 << 20);
    }
    EXPECT_EQ(recorder.results.list.back().cost,
              solve(*game.puzzle, hard, settings(Algorithm::astar, "small")).list[0].cost);
    EXPECT_THAT(game.puzzle->description().heuristics[recorder.results.list.back().heuristic],
                testing::AnyOf("small", "medium"));
}

TEST_F(HardBoard, ReportsALowerBoundAtItsLimits) {
    Settings limited = settings(Algorithm::bfs, "auto", 2);
    limited.memory = 4 << 20;
    const Result starved = solve_with(limited).list[0];
    EXPECT_EQ(starved.status, Status::out_of_memory);
    EXPECT_THAT(starved.cost, testing::AllOf(testing::Gt(10), testing::Lt(optimum)));

    limited = settings(Algorithm::ida, "none", 2);
    limited.time_limit = 0.02;
    const Result late = solve_with(limited).list[0];
    EXPECT_EQ(late.status, Status::timeout);
    EXPECT_THAT(late.cost, testing::AllOf(testing::Gt(0), testing::Lt(optimum)));
}

TEST_F(HardBoard, GoesOnDepthFirstWhenMemoryRunsOut) {
    const Batch shallow = game.generate(1, 26, 5);
    Settings limited = settings(Algorithm::automatic, "none");
    const Result roomy = solve(*game.puzzle, shallow, limited).list[0];
    limited.memory = 600 << 10;
    const Result tight = solve(*game.puzzle, shallow, limited).list[0];
    EXPECT_EQ(roomy.algorithm, Algorithm::bidirectional);
    EXPECT_EQ(tight.algorithm, Algorithm::ida);
    EXPECT_EQ(tight.status, Status::solved);
    EXPECT_EQ(tight.cost, roomy.cost);
}

TEST_F(HardBoard, FitsAloneOrOnFourRanksWhereItDidNot) {
    Settings limited = settings(Algorithm::astar, "manhattan");
    Solver measure(*game.puzzle, limited);
    simulated::Recorder recorder;
    measure.submit({batch, 0, 1, 0, {}});
    measure.close();
    measure.run(recorder);
    const std::size_t needed = measure.activity().peak_bytes;

    limited.memory = needed * 6 / 10;
    EXPECT_EQ(solve_with(limited).list[0].status, Status::out_of_memory);
    EXPECT_THAT(costs(simulated::solve_together(4, 0, *game.puzzle, *batch, limited)), testing::ElementsAre(optimum));

    Batch twice = *batch;
    twice.instances.add(batch->instances[0]);
    limited.memory = needed * 18 / 10;
    limited.threads = 2;
    EXPECT_THAT(costs(solve(*game.puzzle, twice, limited)), testing::ElementsAre(optimum, optimum));
}

TEST_F(HardBoard, IsSolvedOverRanksWithAnyHeuristic) {
    int seed = 0;
    for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar, Algorithm::ida}) {
        for (const char* heuristic : {"auto", "small"}) {
            const Results results =
                simulated::solve_together(3, ++seed, *game.puzzle, *batch, settings(algorithm, heuristic, 2));
            EXPECT_THAT(costs(results), testing::ElementsAre(optimum));
        }
    }
}

/// Each run is stopped after a moment, and the next, with other ranks and threads, has only the checkpoint.
TEST_F(HardBoard, EndsThoughEveryRunIsStopped) {
    using enum Algorithm;
    // The algorithm of the first three runs and of the rest, with a heuristic under which each takes a while.
    for (const auto& [first, later, heuristic] :
         {std::tuple{ida, ida, "manhattan"}, {dfbnb, dfbnb, "small"}, {dfbnb, ida, "manhattan"}}) {
        const Batch board = later == dfbnb ? game.generate(1, 44, 3) : *batch;
        const int expected = costs(solve(*game.puzzle, board, settings(astar, "small")))[0];
        const auto shared = std::make_shared<const Batch>(board);
        simulated::Recorder recorder;
        const auto& results = recorder.results.list;
        while (results.empty() || results.back().status == Status::timeout) {
            const int runs = static_cast<int>(results.size());
            Settings brief = settings(runs < 3 ? first : later, heuristic, 1 + runs % 2);
            brief.time_limit = 0.002 * std::pow(1.05, runs) + (results.empty() ? 0 : results.back().seconds);
            const Chunk chunk{shared, 0, 1, 0, recorder.checkpoint};
            simulated::on_ranks(1 + runs % 3, runs, *game.puzzle, brief, [&](Solver& solver, Exchange& exchange) {
                solver.solve_together(chunk, exchange, recorder);
            });
        }
        EXPECT_GT(results.size(), 1);
        EXPECT_EQ(results.back().cost, expected);
    }
}

TEST_F(HardBoard, IsPendingWhenCancelled) {
    std::atomic<bool> stop = false;
    Settings endless = settings(Algorithm::ida, "none", 2);
    endless.stop = &stop;
    const std::jthread canceller([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        stop = true;
    });
    EXPECT_EQ(solve_with(endless).list[0].status, Status::pending);
}

}  // namespace
}  // namespace plain
