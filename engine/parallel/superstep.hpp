// A superstep: one stretch of work by all threads of all ranks, between two reductions. It is a layer of a best-first
// search or an iteration of a depth-first one. It ends when no work is left or when it is halted, and either way no
// work is then in flight.
//
// A rank's work is spread over *workers*, one for each thread, and each keeps its own. A worker runs as a task of the
// thread pool. When it runs out of work it steals from the others, starting at a random one, and if that fails its task
// ends, so the thread sleeps or helps another search. A busy worker with work to spare starts an idle one again.
//
// A worker gains work only while it runs, and stops only when it has none. So when all tasks have ended, the rank has
// no work, and termination.hpp finds out when that holds for all ranks.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "psearch/parallel/budget.hpp"
#include "psearch/parallel/communicator.hpp"
#include "psearch/parallel/termination.hpp"
#include "psearch/parallel/thread_pool.hpp"

namespace psearch {

/// One thread at a time calls a worker's members.
class SuperstepWorker {
  public:
    virtual ~SuperstepWorker() = default;

    /// Whether it has any work for this superstep. The superstep asks only while no worker runs.
    virtual bool has_work() = 0;
    /// Does some tens of microseconds of its own work. Gives the expansions that this is worth, or 0 if it has none.
    virtual std::size_t step() = 0;
    /// Makes some of its work ready to be stolen, and says whether there is any.
    virtual bool offer_work() = 0;
    /// Takes work from a worker of the same type, which may be running. Gives what `step` would, or 0 if it got none.
    virtual std::size_t steal_from(SuperstepWorker& victim) = 0;
    virtual void receive(const SearchMessage& message) = 0;
    /// Sends all the work that it holds for other ranks. Called before it stops.
    virtual void flush() {}
};

/// A rank's workers. They outlast a superstep, and keep the work that a halt leaves undone.
class WorkerSet {
  public:
    virtual ~WorkerSet() = default;

    /// At least 1.
    virtual int worker_count() const = 0;
    virtual SuperstepWorker& worker(int number) = 0;
    /// Called while no worker runs, before several do. It must provide a worker for each thread.
    virtual void prepare_for_threads(int threads) = 0;
    /// Called when this rank has run out of work while other ranks may have some.
    virtual void on_passive() {}
};

class Superstep {
  public:
    Superstep(WorkerSet& workers, ThreadPool& pool, Communicator& communicator, Budget& budget)
        : workers_(workers), pool_(pool), communicator_(communicator), budget_(budget) {}

    /// Collective. True if all work is done; false if a rank was halted or its budget ran out. The first exception
    /// of a worker comes out here once this rank's threads have stopped, and the communicator takes it to the other
    /// ranks.
    bool run();

    // For the workers.
    void halt() { halted_.store(true, std::memory_order_relaxed); }
    bool halted() const { return halted_.load(std::memory_order_relaxed); }
    const Budget& budget() const { return budget_; }
    /// Whether workers run at the same time, and so must lock what they share.
    bool parallel() const { return parallel_; }

  private:
    bool take_first_steps();
    void work_on_this_thread();
    void work_on_threads();
    void work_as_task(int number);
    void work(int number);

    bool charge(std::size_t expansions);
    std::size_t steal(int thief);
    void share_work(SuperstepWorker& worker);

    bool receive(SuperstepWorker& worker);
    void communicate(SuperstepWorker& worker);
    bool wait_for_message();

    WorkerSet& workers_;
    ThreadPool& pool_;
    Communicator& communicator_;
    Budget& budget_;
    std::optional<TerminationDetector> termination_;  // with several ranks
    bool parallel_ = false;
    const ThreadPool::Fork* fork_ = nullptr;  // while tasks run
    std::atomic<bool> halted_ = false;
    std::atomic<bool> has_idle_workers_ = false;

    alignas(64) std::atomic<std::int64_t> expanded_ = 0;
    std::mutex idle_mutex_;
    std::vector<int> idle_workers_;
};

}  // namespace psearch
