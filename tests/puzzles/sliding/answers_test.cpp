#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/ranks.hpp"
#include "puzzles/sliding/plain.hpp"

namespace plain {
namespace {

using namespace psearch;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<Game> small_games() {
    std::vector<Game> games;
    for (const int rows : {2, 3, 4}) games.push_back(triangle(rows));
    for (const bool blank_last : {false, true}) {
        for (const auto& [width, height] : {std::pair{2, 2}, {3, 2}, {2, 3}, {4, 2}, {2, 4}, {3, 3}}) {
            games.push_back(tiles(width, height, blank_last));
        }
    }
    return games;
}

TEST(SmallBoards, GetTheirExhaustiveDistanceFromEveryAlgorithmAndHeuristic) {
    for (const Game& game : small_games()) {
        const auto distances = game.distances();
        Random random(7);
        std::vector<Board> boards{game.goal};
        std::vector<int> expected{0};
        for (int solvable = 0; solvable < 12;) {
            Board board = game.goal;
            random.shuffle(board);
            boards.push_back(board);
            expected.push_back(distances.contains(board) ? distances.at(board) : -1);
            solvable += distances.contains(board);
        }
        const Batch batch = game.batch(boards);
        for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::bfs, Algorithm::bidirectional}) {
            EXPECT_EQ(costs(solve(*game.puzzle, batch, settings(algorithm, "auto", 2))), expected);
        }
        for (const Algorithm algorithm : {Algorithm::astar, Algorithm::ida, Algorithm::dfbnb}) {
            for (const char* heuristic : {"manhattan", "small", "huge"}) {
                EXPECT_EQ(costs(solve(*game.puzzle, batch, settings(algorithm, heuristic, 2))), expected) << heuristic;
            }
        }
    }
}

TEST(LargeBoards, GetTheSameAnswersFromBothEndsAsWithTables) {
    std::vector<Game> games;
    for (const int rows : {5, 6, 7, 8}) games.push_back(triangle(rows));
    for (const auto& [width, height] : {std::pair{4, 4}, {5, 5}, {6, 3}, {2, 12}})
        games.push_back(tiles(width, height, width == 4));
    for (const Game& game : games) {
        const Batch batch = game.generate(8, 22);
        const auto expected = costs(solve(*game.puzzle, batch, settings(Algorithm::bidirectional, "none")));
        EXPECT_THAT(expected, testing::Each(testing::AllOf(testing::Ge(0), testing::Le(22))));
        for (const int threads : {1, 8}) {
            EXPECT_EQ(costs(solve(*game.puzzle, batch, settings(Algorithm::ida, "manhattan", threads))), expected);
        }
        const char* tables = game.goal.size() > 28 ? "manhattan" : "small";  // those of 8 rows take seconds to build
        EXPECT_EQ(costs(solve(*game.puzzle, batch, settings(Algorithm::astar, tables, 8))), expected);
    }
}

TEST(Triangle, SolvesAtTheContestsLimitAndNotBeyond) {
    const Game game = triangle(6);
    const Batch batch = game.generate(30'000, 24);
    Settings contest;
    contest.threads = 2;
    const Results results = solve(*game.puzzle, batch, contest);

    Batch sample;
    for (std::size_t i = 0; i < batch.size(); i += 100) sample.instances.add(batch.instances[i]);
    const auto exact = costs(solve(*game.puzzle, sample, settings(Algorithm::astar, "manhattan")));
    EXPECT_THAT(exact, testing::IsSupersetOf({18, 20, 22}));
    Player player(*game.puzzle);
    for (std::size_t i = 0; i < exact.size(); ++i) {
        EXPECT_EQ(results.list[100 * i].status, exact[i] <= 20 ? Status::solved : Status::over_limit);
        if (exact[i] <= 20) {
            EXPECT_EQ(player.replay(sample.instances[i], results.moves[100 * i]).cost, exact[i]);
        }
    }
}

TEST(Triangle, OfTwoRowsHonoursTheLimitWithTables) {
    const Game game = triangle(2);
    Settings limited = settings(Algorithm::ida, "small");
    limited.max_cost = 0;
    EXPECT_EQ(solve(*game.puzzle, game.read("1 1 0 1"), limited).list[0].status, Status::over_limit);
}

TEST(Triangle, NamesMovesByWhereTheBlankGoes) {
    const Game game = triangle(6);
    const Batch batch = game.read("1\n1\n2 0\n2 1 2\n3 3 3 3\n4 4 4 4 4\n5 5 5 5 5 5\n");
    EXPECT_EQ(solve(*game.puzzle, batch).moves[0], "DL UL UR");
}

TEST(Generate, IsUniformOverTheSolvableBoards) {
    const Game game = triangle(3);
    const Batch batch = game.generate(18'000, std::nullopt);
    std::map<std::string_view, int> times;
    for (std::size_t i = 0; i < batch.size(); ++i) ++times[batch.instances[i]];
    ASSERT_EQ(times.size(), game.distances().size());
    for (const auto& [board, count] : times) EXPECT_NEAR(count, 1000, 150);
}

TEST(Explore, CountsAsAPlainSearchDoes) {
    for (const Game& game : small_games()) {
        std::vector<std::uint64_t> expected;
        for (const auto& [board, distance] : game.distances()) {
            expected.resize(std::max<std::size_t>(expected.size(), distance + 1));
            ++expected[distance];
        }
        simulated::on_ranks(2, 0, *game.puzzle, {}, [&](Solver& solver, Exchange& exchange) {
            std::vector<std::uint64_t> found;
            solver.explore(infinite, exchange, [&](Cost /*depth*/, std::uint64_t count) { found.push_back(count); });
            EXPECT_EQ(found, expected);
        });
    }
}

TEST(Tiles, ReadsLinesIdsAndGridsOfMixedSizes) {
    const Game game = tiles(3, 3, false, false);
    const Batch batch = game.read("1 0 2 3 4 5 6 7 8\n9 1 2 0 3 4 5 6 7 8\n4 1 2 3\n0 5 6 7\n8 9 10 11\n12 13 14 15\n");
    EXPECT_THAT(costs(solve(*game.puzzle, batch)), testing::ElementsAre(1, 2, 1));
    EXPECT_EQ(batch.ids[0], "");
    EXPECT_EQ(batch.ids[1], "9");
}

TEST(Tiles, AsksForWhatItCannotKnow) {
    const Game game = tiles(3, 3, false, false);
    for (const char* text :
         {"9 1 2 0 3 4 5 6 7 8\n", "1 9 2 0 3 4 5 6 7 8\n", "1 2 3 0 4 5\n", "1 2 3\n4 5 6\n7 8 9\n10 11 0\n"}) {
        EXPECT_THAT([&] { game.read(text); }, ThrowsMessage<UsageError>(HasSubstr("--size"))) << text;
    }
    const Game goalless{domains::tiles(), {}, {}};
    goalless.puzzle->prepare();
    EXPECT_THAT([&] { goalless.read("0 1 2 3 4 5 6 7 8"); }, ThrowsMessage<UsageError>(HasSubstr("blank-last")));
}

TEST(Tiles, SuspectsTheGoalOnlyIfEveryBoardSuitsTheOther) {
    const Game game = tiles(4, 4);
    const Board other = tiles(4, 4, true).goal;
    EXPECT_THAT(game.puzzle->warning(game.batch({other, other})), HasSubstr("--goal blank-last"));
    EXPECT_EQ(game.puzzle->warning(game.batch({other, game.goal, other})), "");
}

}  // namespace
}  // namespace plain
