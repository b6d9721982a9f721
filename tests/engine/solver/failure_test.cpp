// Whatever goes wrong on one rank of a shared search reaches all of them, and leaves them able to search again.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "engine/graph.hpp"
#include "engine/ranks.hpp"

namespace graphs {
namespace {

using namespace psearch;

class Failure : public testing::Test {
  protected:
    std::uint32_t node_at(Cost distance) const {
        return std::find(distances.begin(), distances.end(), distance) - distances.begin();
    }

    /// Every rank must throw the message in the first search, and then solve the instance in the second.
    void expect_on_every_rank(const std::string& message, Listener& first_listener, const std::function<void()>& mend) {
        simulated::Recorder recorder;
        simulated::on_ranks(4, 2, *graph.puzzle(), settings, [&](Solver& solver, Exchange& exchange) {
            try {
                solver.solve_together({batch, 0, 1, 0, {}}, exchange, first_listener);
                ADD_FAILURE() << "rank " << exchange.rank() << " did not throw";
            } catch (const std::runtime_error& error) {
                EXPECT_EQ(error.what(), message);
            }
            mend();
            EXPECT_TRUE(solver.solve_together({batch, 0, 1, 0, {}}, exchange, recorder));
        });
        ASSERT_EQ(recorder.results.size(), 1);
        EXPECT_EQ(recorder.results.list[0].status, Status::solved);
        EXPECT_EQ(recorder.results.list[0].cost, 14);
    }

    Graph graph{Kind::unit, 50'000, 4};
    std::vector<Cost> distances = graph.distances();
    std::shared_ptr<const Batch> batch = std::make_shared<const Batch>(starting_at({node_at(14)}));
    Settings settings = [] {
        Settings chosen;
        chosen.algorithm = Algorithm::bfs;
        chosen.threads = 2;
        return chosen;
    }();
};

TEST_F(Failure, OfTheDomain) {
    std::atomic<bool> is_faulty = true;
    graph.on_expansion = [&, poisoned = graph.edges[node_at(14)][0].to](std::uint32_t node) {
        if (node == poisoned && is_faulty) throw std::runtime_error("poisoned");
    };
    EXPECT_THROW(solve(*graph.puzzle(), *batch, settings), std::runtime_error);
    simulated::Recorder unused;
    expect_on_every_rank("poisoned", unused, [&] { is_faulty = false; });
}

TEST_F(Failure, OfTheListenerAfterTheLastReductionOfTheSearch) {
    struct FullDisk : Listener {
        void finished(Results /*results*/) override { throw std::runtime_error("the disk is full"); }
    } listener;
    expect_on_every_rank("the disk is full", listener, [] {});
}

TEST_F(Failure, ToAllocateOutsideTheSearchIsAnError) {
    struct NoMemory : Listener {
        void finished(Results /*results*/) override { throw std::bad_alloc(); }
    } listener;
    expect_on_every_rank("out of memory", listener, [] {});
}

TEST_F(Failure, ToAllocateALayerEndsExploreOnEveryRank) {
    graph.on_expansion = [poisoned = node_at(9)](std::uint32_t node) {
        if (node == poisoned) throw std::bad_alloc();
    };
    simulated::on_ranks(3, 1, *graph.puzzle(), settings, [&](Solver& solver, Exchange& exchange) {
        Cost deepest = -1;
        const auto note_depth = [&](Cost depth, std::uint64_t /*states*/) { deepest = depth; };
        EXPECT_EQ(solver.explore(infinite, exchange, note_depth), ExploreOutcome::out_of_memory);
        EXPECT_EQ(deepest, 9);
    });
}

/// scripts/test-races runs this, to see that ThreadSanitizer reports a race among a search's threads.
TEST_F(Failure, DISABLED_PlantedRace) {
    std::uint64_t unguarded = 0;
    graph.on_expansion = [&](std::uint32_t /*node*/) { ++unguarded; };
    const Results results = solve(*graph.puzzle(), starting_at(std::vector<std::uint32_t>(20, node_at(14))), settings);
    EXPECT_EQ(results.list[0].cost, 14);
}

}  // namespace
}  // namespace graphs
