// `ThreadPool::fork_join` on simulated threads, linked in place of the engine's by --wrap. It takes all the liberties
// that the contract allows: a forked task starts at once, late, or only when the caller has nothing else to do.
#include <exception>
#include <memory>
#include <vector>

#include "fault_injector.hpp"
#include "psearch/parallel/thread_pool.hpp"
#include "scheduler.hpp"

namespace psearch::simulation {
namespace {

using FirstTask = std::function<void(const ThreadPool::Fork&)>;

/// The tasks of one `fork_join`. Its threads share it, for one may wake only after the join.
class TaskGroup : public std::enable_shared_from_this<TaskGroup> {
  public:
    explicit TaskGroup(int idle_threads) : idle_threads_(idle_threads) {}

    void fork(ThreadPool::Function task) {
        fault_point(Site::fork);
        waiting_.push_back(std::move(task));
        const bool threads_are_busy_elsewhere = scheduler().random().below(8) == 0;
        if (idle_threads_ != 0 && !threads_are_busy_elsewhere) wake_thread();
        scheduler().notify(this);
        scheduler().point();
    }

    template <class Task>
    void run(const Task& task) {
        ++running_;
        try {
            scheduler().point();
            task();
        } catch (...) {
            scheduler().point();
            if (!failure_) failure_ = std::current_exception();
        }
        --running_;
        scheduler().notify(this);
    }

    void join() {
        for (run_waiting_tasks(); running_ != 0; run_waiting_tasks()) scheduler().wait(this);
        if (failure_) std::rethrow_exception(failure_);
    }

  private:
    void wake_thread() {
        const FaultInjector::Shield shield;
        const Duration delay = scheduler().random_duration(scheduler().random().below(4) == 0 ? 2ms : 20us);
        --idle_threads_;
        scheduler().spawn(scheduler().rank(), delay, [group = shared_from_this()] {
            group->run_waiting_tasks();
            ++group->idle_threads_;
        });
    }

    void run_waiting_tasks() {
        while (!waiting_.empty() && !failure_) {
            std::swap(waiting_[scheduler().random().below(waiting_.size())], waiting_.back());
            const ThreadPool::Function task = std::move(waiting_.back());
            waiting_.pop_back();
            run(task);
        }
    }

    int idle_threads_;
    int running_ = 0;
    std::vector<ThreadPool::Function> waiting_;
    std::exception_ptr failure_;
};

}  // namespace

void fork_join(ThreadPool& pool, const FirstTask& first) asm(
    "__wrap__ZN7psearch10ThreadPool9fork_joinERKSt8functionIFvRKS1_IFvS1_IFvvEEEEEE");

void fork_join(ThreadPool& pool, const FirstTask& first) {
    const auto group = std::make_shared<TaskGroup>(pool.size() - 1);
    const ThreadPool::Fork fork = [&](ThreadPool::Function task) { group->fork(std::move(task)); };
    group->run([&] { first(fork); });
    group->join();
}

}  // namespace psearch::simulation
