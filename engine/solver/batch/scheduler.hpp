// Runs a rank's share of a batch on its threads.
//
// It alternates between two periods. Worker loops search, on the thread pool, until they run out of work or an upgrade
// of the heuristics falls due. Then all of them pause, and the upgrade is built with all threads, on OpenMP. So tables
// never change under a search and need no locks, and OpenMP never runs inside oneTBB.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>

#include "psearch/solver/batch/worker_loop.hpp"

namespace psearch {

/// The public members are those of `Solver`.
class Scheduler {
  public:
    explicit Scheduler(SolverContext& context) : context_(context) {}

    void run(Listener& listener);
    void submit(Chunk chunk);
    void close() { batch_.queue.close(); }
    std::vector<Chunk> reclaim(std::uint64_t most);
    void interrupt();
    Activity activity() const;

  private:
    void run_worker_loop(Listener& listener);
    void add_worker_loop(Listener& listener);
    void upgrade_heuristics();
    void put_back_long_runs();

    SolverContext& context_;
    BatchState batch_;
    std::atomic<bool> interrupted_ = false;
    Clock::time_point started_;
    std::atomic<int> worker_loops_ = 0;
    std::mutex failure_mutex_;
    std::exception_ptr failure_;  // the first that a worker loop threw
};

}  // namespace psearch
