// The puzzle through the engine, with every algorithm and heuristic.
#include <gtest/gtest.h>

#include "psearch/solver/solver.hpp"
#include "reference.hpp"

namespace psearch::domains {
std::unique_ptr<Puzzle> unlock();
}

namespace psearch::unlock {
namespace {

class Unlocking : public testing::Test {
  protected:
    Batch batch_of(const std::vector<Instance>& instances) const {
        std::string text;
        for (const Instance& instance : instances) text += write_instance(instance);
        Reader reader(text, "test");
        Batch batch;
        puzzle->read(reader, batch);
        return batch;
    }

    Result result_of(const Instance& instance, const Settings& settings = {}) const {
        return solve(*puzzle, batch_of({instance}), settings).list.at(0);
    }

    /// -1 for a locked instance.
    std::vector<int> costs_of(const std::vector<Instance>& instances, const Settings& settings = {}) const {
        std::vector<int> costs;
        for (const Result& result : solve(*puzzle, batch_of(instances), settings).list) {
            EXPECT_TRUE(result.status == Status::solved || result.status == Status::unsolvable);
            costs.push_back(result.status == Status::solved ? result.cost : -1);
        }
        return costs;
    }

    static Settings method(Algorithm algorithm, const std::string& heuristic, int threads = 1) {
        Settings settings;
        settings.algorithm = algorithm;
        settings.heuristic = heuristic;
        settings.threads = threads;
        return settings;
    }

    static std::vector<Settings> every_method() {
        std::vector methods{method(Algorithm::bfs, "auto"), method(Algorithm::astar, "none")};
        for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar, Algorithm::ida, Algorithm::dfbnb}) {
            for (const char* heuristic : {"auto", "pairs", "plans"}) methods.push_back(method(algorithm, heuristic));
            methods.push_back(method(algorithm, "plans", 3));
        }
        return methods;
    }

    void expect_from_every_method(const std::vector<Instance>& instances, const std::vector<int>& costs) const {
        for (const Settings& settings : every_method()) {
            EXPECT_EQ(costs_of(instances, settings), costs) << name_of(settings.algorithm) << " " << settings.heuristic;
        }
    }

    std::unique_ptr<Puzzle> puzzle = domains::unlock();
};

/// These can move, and any two of them come apart, but not all three.
Instance locked_triple() {
    return drawn({"..AAAAB",  //
                  "AAA..CB",  //
                  "A.A.CCB",  //
                  "A...CCB",  //
                  "ABBBBBB",  //
                  "ABA....",  //
                  "AAA...."});
}

TEST_F(Unlocking, EveryMethodAgreesWithAPlainSearch) {
    Random random(11);
    std::vector<Instance> instances;
    std::vector<int> costs;
    for (int round = 0; instances.size() < 100; ++round) {
        const int pieces = 1 + round % 6;
        const Instance instance = round % 5 == 0 ? scattered(random, pieces, 5) : random_instance(random, pieces, 7);
        const Reference reference(instance);
        if (const auto answer = reference.solve(reference.start(), 4000)) {
            instances.push_back(instance);
            costs.push_back(answer->cost);
        }
    }
    expect_from_every_method(instances, costs);
}

TEST_F(Unlocking, PlansAgreeWithPairsBeyondTheReachOfAPlainSearch) {
    Random random(12);
    std::vector<Instance> instances(120);
    for (int round = 0; round < 120; ++round) instances[round] = random_instance(random, 4 + round % 3, 8);
    const std::vector<int> costs = costs_of(instances, method(Algorithm::astar, "pairs"));
    EXPECT_EQ(costs_of(instances), costs);
    EXPECT_EQ(costs_of(instances, method(Algorithm::astar, "plans")), costs);
    EXPECT_EQ(costs_of(instances, method(Algorithm::ida, "plans")), costs);
}

TEST_F(Unlocking, EveryMethodProvesALockedSubsetBesideRoamingPieces) {
    const Instance triple = locked_triple();
    const Reference reference(triple);
    ASSERT_EQ(reference.solve(reference.start(), 1000).value_or(Reference::Answer{0}).cost, -1);
    for (int gone = 0; gone < 3; ++gone) {
        Instance pair = triple;
        std::erase_if(pair, [&](PieceCell cell) { return cell.piece == gone; });
        for (PieceCell& cell : pair) cell.piece -= cell.piece > gone ? 1 : 0;
        ASSERT_GE(costs_of({pair})[0], 0);
    }
    const Instance pair = drawn({"AAAA", "AB.A", "AAAA"});
    const Instance crowd = drawn({"ABCDE", "FGHIJ", "KLM.."});
    expect_from_every_method(
        {triple, joined(triple, drawn({"A.B"}), 10, 0), joined(drawn({"A"}), pair, 3, 0), joined(crowd, triple, 6, 0)},
        {-1, -1, -1, -1});
}

/// Either piece can leave the room alone. Depth-first search by itself would wander among its states for hours.
TEST_F(Unlocking, DepthFirstSearchEndsInALargeLockedRoom) {
    const Instance room = drawn({"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",  //
                                 "...C.B..........................",  //
                                 "A..C............................",  //
                                 "...C.B..........................",  //
                                 ".....B.........................A",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "...C.B..........................",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "A..............................A",  //
                                 "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"});
    for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::ida, Algorithm::dfbnb}) {
        EXPECT_EQ(result_of(room, method(algorithm, "auto")).status, Status::unsolvable);
    }
}

TEST_F(Unlocking, SpendsNoTimeOnTheOrderOfIndependentMoves) {
    // Four tangles far apart: their solutions interleave through millions of states.
    Random random(5);
    Instance all;
    int total = 0;
    for (int tangles = 0; tangles < 4;) {
        const Instance tangle = random_instance(random, 4, 8);
        const int cost = costs_of({tangle}, method(Algorithm::astar, "pairs"))[0];
        if (cost < 8) continue;
        all = joined(all, tangle, tangles % 2 * 50, tangles / 2 * 50);
        total += cost;
        ++tangles;
    }
    const Result together = result_of(all, method(Algorithm::astar, "plans"));
    EXPECT_EQ(together.cost, total);
    EXPECT_LT(together.expanded, 1000U);
}

TEST_F(Unlocking, ACostLimitAdmitsTheOptimumAndNothingLess) {
    Random random(6);
    for (int round = 0; round < 12; ++round) {
        const Instance instance = random_instance(random, 6, 9);
        const int cost = costs_of({instance})[0];
        if (cost < 0) continue;
        for (const Algorithm algorithm : {Algorithm::astar, Algorithm::ida, Algorithm::dfbnb}) {
            Settings settings = method(algorithm, "plans");
            settings.max_cost = cost;
            EXPECT_EQ(result_of(instance, settings).status, Status::solved);
            settings.max_cost = cost - 1;
            EXPECT_EQ(result_of(instance, settings).status, Status::over_limit);
        }
    }
}

TEST_F(Unlocking, TakesTheWidestSpanAndTheMostPieces) {
    // One step aside and 64 across; and one more across to leave room for the single cell between them.
    const Instance corners{{0, 0, 0}, {0, 63, 63}, {1, 0, 63}, {1, 63, 0}};
    EXPECT_EQ(costs_of({corners, joined(corners, drawn({"A"}), 31, 20)}), (std::vector{65, 66}));

    Instance hooks;
    for (int i = 0; i < 8; ++i) hooks = joined(hooks, drawn({"AA", "AB"}), 8 * i, 8 * i);
    EXPECT_EQ(costs_of({hooks}), std::vector{8});
}

TEST_F(Unlocking, FollowsALongMazeBesideARoamingPiece) {
    // B goes 60 cells along each of ten corridors, 2 down from one to the next, and 2 more to be outside.
    std::vector<std::string> rows(21, std::string(63, 'A'));
    for (int corridor = 0; corridor < 10; ++corridor) {
        rows[2 * corridor + 1].replace(1, 61, 61, '.');
        rows[2 * corridor + 2][corridor % 2 == 0 ? 61 : 1] = '.';
    }
    rows[1][1] = 'B';
    const Instance maze = joined(drawn(rows), drawn({"A"}), 40, 40);
    for (const char* heuristic : {"auto", "pairs", "plans"}) {
        EXPECT_EQ(costs_of({maze}, method(Algorithm::automatic, heuristic)), std::vector{10 * 60 + 9 * 2 + 2});
    }
}

TEST_F(Unlocking, DrawsTheFirstPieceMovingAndYUpwards) {
    const Batch batch = batch_of({drawn({"BB", "AB"})});
    Player player(*puzzle);
    const std::vector<Picture> pictures = player.draw(batch.instances[0], "1L 2U");
    ASSERT_EQ(pictures.size(), 3U);
    const auto shift = [&](int square) {
        return std::pair(pictures[2][square].x - pictures[0][square].x, pictures[2][square].y - pictures[0][square].y);
    };
    EXPECT_EQ(shift(0), std::pair(-1.0, 0.0));
    EXPECT_EQ(shift(1), std::pair(0.0, -1.0));
    EXPECT_EQ(player.replay(batch.instances[0], "1L").fault, "");
    EXPECT_NE(player.replay(batch.instances[0], "1R").fault, "");
    EXPECT_NE(player.replay(batch.instances[0], "3L").fault, "");
}

TEST_F(Unlocking, RefusesASquareTooSmallForItsPieces) {
    puzzle->options().set("--pieces", "16");
    puzzle->options().set("--side", "7");
    EXPECT_THROW(puzzle->prepare(), UsageError);
}

}  // namespace
}  // namespace psearch::unlock
