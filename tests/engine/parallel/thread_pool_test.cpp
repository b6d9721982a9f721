#include "psearch/parallel/thread_pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

#include "wait_until.hpp"

namespace psearch {
namespace {

using Fork = ThreadPool::Fork;

void fork_binary_tree(const Fork& fork, int depth, std::atomic<int>& leaves) {
    if (depth == 0) {
        ++leaves;
        return;
    }
    for (int child = 0; child < 2; ++child) fork([&, depth] { fork_binary_tree(fork, depth - 1, leaves); });
}

TEST(ForkJoin, RunsTheFirstTaskHereAndWaitsForTheTasksOfTasks) {
    for (const int threads : {1, 4}) {
        ThreadPool pool(threads);
        std::thread::id first_thread;
        std::atomic<int> leaves = 0;
        pool.fork_join([&](const Fork& fork) {
            first_thread = std::this_thread::get_id();
            fork_binary_tree(fork, 10, leaves);
        });
        EXPECT_EQ(first_thread, std::this_thread::get_id());
        EXPECT_EQ(leaves, 1024);
    }
}

TEST(ForkJoin, UsesAllItsThreadsAtOnceHoweverFewTheCores) {
    constexpr int threads = 8;
    ThreadPool pool(threads);
    std::atomic<int> arrived = 0;
    const auto meet = [&] {
        ++arrived;
        EXPECT_TRUE(wait_until([&] { return arrived == threads; }));
    };
    pool.fork_join([&](const Fork& fork) {
        for (int i = 1; i < threads; ++i) fork(meet);
        meet();
    });
}

TEST(ForkJoin, ThrowsOnlyAfterTheRunningTasksHaveEndedAndThenWorksAgain) {
    ThreadPool pool(2);
    std::atomic<bool> has_begun = false;
    std::atomic<bool> has_ended = false;
    const auto throw_beside_a_slow_task = [&](const Fork& fork) {
        fork([&] {
            has_begun = true;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            has_ended = true;
        });
        EXPECT_TRUE(wait_until([&] { return has_begun.load(); }));
        throw std::range_error("from the first task");
    };
    EXPECT_THROW(pool.fork_join(throw_beside_a_slow_task), std::range_error);
    EXPECT_TRUE(has_ended);

    std::atomic<int> leaves = 0;
    pool.fork_join([&](const Fork& fork) { fork_binary_tree(fork, 3, leaves); });
    EXPECT_EQ(leaves, 8);
}

TEST(ForkJoin, PassesOnWhatAForkedTaskThrows) {
    ThreadPool pool(2);
    EXPECT_THROW(pool.fork_join([](const Fork& fork) { fork([] { throw std::bad_alloc(); }); }), std::bad_alloc);
}

TEST(ForkJoin, SkipsTheTasksThatHadNotBegunWhenOneThrew) {
    ThreadPool pool(1);
    bool has_run = false;
    const auto fork_and_throw = [&](const Fork& fork) {
        fork([&] { has_run = true; });
        throw std::range_error("from the first task");
    };
    EXPECT_THROW(pool.fork_join(fork_and_throw), std::range_error);
    EXPECT_FALSE(has_run);
}

/// A spawned task may be a whole search, and would hold up the one that waits.
TEST(ForkJoin, TheCallerTakesOnNoSpawnedTaskWhileItWaits) {
    ThreadPool pool(2);
    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<bool> has_begun = false;
    std::atomic<bool> has_joined = false;
    // The other thread spawns, and is then too busy to run what it spawned.
    const auto spawn_and_linger = [&] {
        pool.spawn([&] { EXPECT_TRUE(has_joined || std::this_thread::get_id() != caller); });
        has_begun = true;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    };
    pool.fork_join([&](const Fork& fork) {
        fork(spawn_and_linger);
        EXPECT_TRUE(wait_until([&] { return has_begun.load(); }));
    });
    has_joined = true;
    pool.wait();
}

}  // namespace
}  // namespace psearch
