#include "psearch/cluster/worker/outbox.hpp"

#include <gmock/gmock.h>

#include <future>

namespace psearch::cluster {
namespace {

using namespace std::chrono_literals;

results::ResultBatch one_result(std::size_t bytes) { return {{0, 1}, 1, std::string(bytes, ' ')}; }

TEST(Outbox, IsUrgentOnlyOnceTheRankRunsOutOfWork) {
    const std::atomic<bool> stop = false;
    Outbox outbox(stop);
    outbox.hold(3);
    outbox.add_results(one_result(10), {});
    outbox.add_checkpoint({1, 20, "old"});
    outbox.add_checkpoint({1, 22, "new"});
    EXPECT_TRUE(outbox.has_news());
    EXPECT_FALSE(outbox.has_urgent_news());

    outbox.add_results(one_result(10), {2});
    EXPECT_TRUE(outbox.has_urgent_news());
    const Report report = outbox.take();
    EXPECT_EQ(report.result_batches.size(), 2);
    EXPECT_THAT(report.out_of_memory, testing::ElementsAre(2));
    EXPECT_THAT(report.checkpoints, testing::ElementsAre(testing::FieldsAre(1, 22, "new")));
    EXPECT_FALSE(outbox.has_news());
}

TEST(Outbox, WhenFullHoldsUpTheSolverUntilItIsEmptiedOrStopped) {
    for (const bool is_stopped : {false, true}) {
        std::atomic<bool> stop = false;
        Outbox outbox(stop);
        outbox.hold(2);
        outbox.add_results(one_result(Outbox::capacity + 1), {});
        const std::future<void> solver = std::async(std::launch::async, [&] { outbox.add_results(one_result(1), {}); });
        EXPECT_EQ(solver.wait_for(30ms), std::future_status::timeout);
        if (is_stopped) {
            stop = true;
        } else {
            outbox.take();
        }
        EXPECT_EQ(solver.wait_for(20s), std::future_status::ready);
    }
}

}  // namespace
}  // namespace psearch::cluster
