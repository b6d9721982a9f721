#include "psearch/parallel/task_deque.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace psearch {
namespace {

using Paths = std::vector<Path>;

Paths tasks_in(const TaskDeque& deque) {
    Paths tasks;
    deque.copy_to(tasks);
    return tasks;
}

TEST(TaskDeque, TheOwnerTakesTheNewestTaskFirst) {
    TaskDeque deque;
    deque.push({"", "a"});  // the empty path is a task too: the whole tree
    deque.push({"b"});
    EXPECT_EQ(deque.pop(), "b");
    EXPECT_EQ(deque.pop(), "a");
    EXPECT_FALSE(deque.empty());
    EXPECT_EQ(deque.pop(), "");
    EXPECT_TRUE(deque.empty());
    EXPECT_EQ(deque.pop(), std::nullopt);
}

TEST(TaskDeque, AThiefTakesEveryOtherTaskAndEvenTheLast) {
    TaskDeque deque;
    deque.push({"a", "b", "c", "d", "e"});
    EXPECT_EQ(deque.take_half(), (Paths{"a", "c", "e"}));
    EXPECT_EQ(tasks_in(deque), (Paths{"b", "d"}));
    EXPECT_EQ(deque.take_half(), Paths{"b"});
    EXPECT_EQ(deque.take_half(), Paths{"d"});
    EXPECT_TRUE(deque.empty());
    EXPECT_EQ(deque.take_half(), Paths());
}

TEST(TaskDeque, IsEmptyAfterClearingAndAfterPushingNothing) {
    TaskDeque deque;
    deque.push({"a"});
    deque.clear();
    EXPECT_TRUE(deque.empty());
    deque.push({});
    EXPECT_TRUE(deque.empty());
    EXPECT_EQ(tasks_in(deque), Paths());
}

TEST(TaskDeque, EachTaskIsTakenOnceWhileThievesRaceWithTheOwner) {
    constexpr int thieves = 3;
    TaskDeque deque;
    Paths pushed;
    Paths taken;
    std::vector<Paths> stolen(thieves);
    {
        std::vector<std::jthread> threads;
        for (Paths& loot : stolen) {
            threads.emplace_back([&deque, &loot](const std::stop_token& stop) {
                for (; !stop.stop_requested(); std::this_thread::yield()) {
                    for (Path& task : deque.take_half()) loot.push_back(std::move(task));
                }
            });
        }
        for (int i = 0; i < 50'000; ++i) {
            deque.push({pushed.emplace_back(std::to_string(i))});
            if (i % 2 == 0) continue;
            if (const std::optional<Path> task = deque.pop()) taken.push_back(*task);
        }
    }
    deque.copy_to(taken);
    for (const Paths& loot : stolen) taken.insert(taken.end(), loot.begin(), loot.end());
    std::sort(pushed.begin(), pushed.end());
    std::sort(taken.begin(), taken.end());
    EXPECT_EQ(taken, pushed);
}

}  // namespace
}  // namespace psearch
