// Running out of memory in a search that ranks share, while the thread that ran out loses its core.
#include <gtest/gtest.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "engine/graph.hpp"
#include "engine/ranks.hpp"

namespace {

thread_local std::chrono::microseconds due_stall{};

}  // namespace

/// Takes the place of the C library's, as a crowded host that is slow to give the core back.
extern "C" int sched_yield() noexcept {
    std::this_thread::sleep_for(std::exchange(due_stall, {}));
    return static_cast<int>(syscall(SYS_sched_yield));
}

namespace graphs {
namespace {

using namespace psearch;
using namespace std::chrono_literals;

TEST(OutOfMemory, InASharedSearchLeavesTheNextSearchAbleToEnd) {
    constexpr int rounds = 400;
    Graph graph(Kind::unit, 50'000, 4);
    const std::vector<Cost> distances = graph.distances();
    const auto start =
        static_cast<std::uint32_t>(std::find(distances.begin(), distances.end(), 13) - distances.begin());
    ASSERT_LT(start, distances.size());
    std::atomic<int> expansions = 0;
    graph.on_expansion = [&](std::uint32_t /*node*/) {
        const int count = ++expansions;
        if (count % 397 != 0) return;
        due_stall = count / 397 % 50 * 60us;  // sooner or later one ends just as the ranks agree that all are idle
        throw std::bad_alloc();
    };
    Settings settings;
    settings.algorithm = Algorithm::bfs;
    settings.threads = 3;

    auto search = std::async(std::launch::async, [&] {
        return simulated::solve_together(2, 2, *graph.puzzle(), starting_at(std::vector(rounds, start)), settings);
    });
    if (search.wait_for(120s) == std::future_status::timeout) {
        std::fputs("the ranks hang\n", stderr);
        std::_Exit(1);
    }
    const Results results = search.get();
    ASSERT_EQ(results.size(), rounds);
    for (const Result& result : results.list) {
        EXPECT_EQ(result.status, Status::out_of_memory);
        EXPECT_LE(result.cost, 13);
    }
}

}  // namespace
}  // namespace graphs
