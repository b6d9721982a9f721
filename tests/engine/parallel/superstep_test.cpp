// A superstep on real threads. The tests under schedules/ cover its protocols.
#include "psearch/parallel/superstep.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <thread>
#include <utility>

namespace psearch {
namespace {

using namespace std::chrono_literals;

constexpr int threads = 8;

/// Its work is a number of items that are all alike.
class CountingWorker final : public SuperstepWorker {
  public:
    explicit CountingWorker(const std::function<void()>& process) : process_(process) {}

    bool has_work() override { return items > 0; }
    bool offer_work() override { return shares && has_work(); }
    std::size_t step() override { return process_item_of(*this); }
    std::size_t steal_from(SuperstepWorker& other) override {
        auto& victim = static_cast<CountingWorker&>(other);
        return victim.shares ? process_item_of(victim) : 0;
    }
    void receive(const SearchMessage& /*message*/) override {}

    std::atomic<int> items = 0;
    std::atomic<int> processed = 0;
    std::atomic<bool> shares = true;

  private:
    std::size_t process_item_of(CountingWorker& owner) {
        int left = owner.items;
        while (left > 0 && !owner.items.compare_exchange_weak(left, left - 1)) {
        }
        if (left == 0) return 0;
        ++processed;
        process_();
        return 1;
    }

    const std::function<void()>& process_;
};

class SuperstepOnThreads : public testing::Test, WorkerSet {
  protected:
    SuperstepOnThreads() { workers.emplace_back(process); }

    bool run(Budget budget = {}) { return Superstep(*this, pool_, communicator_, budget).run(); }

    int processed() const {
        int sum = 0;
        for (const CountingWorker& worker : workers) sum += worker.processed;
        return sum;
    }
    bool all_have_worked() const {
        const auto has_worked = [](const CountingWorker& worker) { return worker.processed > 0; };
        return std::count_if(workers.begin(), workers.end(), has_worked) == threads;
    }

    std::function<void()> process = [] {};  // called for each item
    std::deque<CountingWorker> workers;

  private:
    int worker_count() const override { return static_cast<int>(workers.size()); }
    SuperstepWorker& worker(int number) override { return workers[number]; }
    void prepare_for_threads(int count) override {
        while (worker_count() < count) workers.emplace_back(process);
    }

    ThreadPool pool_{threads};
    Communicator communicator_;
};

TEST_F(SuperstepOnThreads, WorkSpreadsFromOneWorkerToAll) {
    constexpr int items = 300'000;  // slow until all have joined in, which leaves them many seconds for that
    workers[0].items = items;
    process = [&] {
        if (!all_have_worked()) std::this_thread::sleep_for(500us);
    };
    EXPECT_TRUE(run());
    EXPECT_TRUE(all_have_worked());
    EXPECT_EQ(processed(), items);
}

TEST_F(SuperstepOnThreads, ThreadsThatHaveRunOutOfWorkSleep) {
    struct Usage {
        std::clock_t cpu_time = std::clock();
        long pauses = [] {
            rusage usage{};
            getrusage(RUSAGE_SELF, &usage);
            return usage.ru_nvcsw;
        }();
    };
    const std::thread::id main_thread = std::this_thread::get_id();
    bool has_measured = false;
    workers[0].items = 300'000;
    // Once all threads are awake, worker 0 keeps its work to itself, and takes long over one item.
    process = [&] {
        if (!all_have_worked()) return std::this_thread::sleep_for(500us);
        workers[0].shares = false;
        if (std::this_thread::get_id() != main_thread || std::exchange(has_measured, true)) return;
        std::this_thread::sleep_for(100ms);  // a thread looks around for a while before it sleeps
        const Usage before;
        std::this_thread::sleep_for(400ms);
        const Usage after;
        // Spinning would take 400 ms for each core, and polling every few milliseconds about a thousand pauses.
        EXPECT_LT(after.cpu_time - before.cpu_time, CLOCKS_PER_SEC / 10);
        EXPECT_LT(after.pauses - before.pauses, 100);
    };
    EXPECT_TRUE(run());
    EXPECT_TRUE(has_measured);
}

TEST_F(SuperstepOnThreads, StartsNoThreadForLittleWorkOrWhereTheBudgetForbidsIt) {
    workers[0].items = 2;
    EXPECT_TRUE(run());
    workers[0].items = 1000;
    EXPECT_TRUE(run({.stop_flags = {}, .parallel = false}));
    EXPECT_EQ(workers.size(), 1U);
    EXPECT_EQ(processed(), 1002);
}

TEST_F(SuperstepOnThreads, StopsWithinAStepOfItsBudgetAndResumesWithNothingLost) {
    workers[0].items = 10'000;
    EXPECT_FALSE(run({.stop_flags = {}, .expansions = 1000}));
    EXPECT_GE(processed(), 1000);
    EXPECT_LT(processed(), 1000 + threads);
    EXPECT_TRUE(run());
    EXPECT_EQ(processed(), 10'000);
}

}  // namespace
}  // namespace psearch
