// One thread's way through a batch. It takes instances in chunks of about a millisecond while they are quick. One that
// is not becomes a *long run*: the rest of its chunk goes back to the queue, and threads with nothing to do may join
// it.
#pragma once

#include <functional>

#include "psearch/solver/batch/instance_queue.hpp"
#include "psearch/solver/batch/perimeter_lookup.hpp"

namespace psearch {

/// What the worker loops of a rank share.
struct BatchState {
    InstanceQueue queue;
    std::atomic<std::uint64_t> running = 0;  // instances that are begun and not finished
    std::atomic<int> long_runs = 0;          // that a thread is working on
    std::atomic<bool> exclusive = false;     // a deferred run has the memory to itself
};

class WorkerLoop {
  public:
    /// `add_loops` is called now and then, to start more loops if there is work for them.
    WorkerLoop(SolverContext& context, BatchState& batch, Listener& listener, std::function<void()> add_loops);

    /// Until there is no work, or a stop flag is raised.
    void run();

  private:
    std::optional<LongRun> run_quick_instances(Chunk chunk);
    std::optional<LongRun> run_first_slice(const Chunk& chunk, Cost lower_bound);
    void adapt_chunk_size(std::size_t instances, double seconds);
    void continue_long_run(LongRun long_run);
    void take_result(std::unique_ptr<InstanceRun> run);
    void report();

    SolverContext& context_;
    BatchState& batch_;
    Listener& listener_;
    std::function<void()> add_loops_;
    const StopFlags stop_flags_;

    WorkMeter meter_;
    PerimeterLookup perimeter_;
    std::unique_ptr<InstanceRun> spare_run_;  // a finished one, kept for its memory
    std::size_t chunk_size_ = 1;
    Results results_;  // not yet given to the listener
};

}  // namespace psearch
