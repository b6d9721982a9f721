// The work that waits for a rank's threads: instances that are not begun, and runs that were set aside.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "psearch/solver/instance/instance_run.hpp"

namespace psearch {

/// The run of an instance that outlasted its first slice.
struct LongRun {
    Chunk chunk;  // of its one instance
    std::unique_ptr<InstanceRun> run;
    bool competed_for_memory = false;  // other threads' searches may have held memory beside it
};

/// Safe to share between threads.
class InstanceQueue {
  public:
    // Instances that are not begun.
    void submit(Chunk chunk);
    /// To the front.
    void put_back(Chunk chunk);
    /// Up to `most` instances, and fewer if the threads would otherwise not all get some.
    std::optional<Chunk> take(std::size_t most, int threads);
    /// Up to `most` instances from the back.
    std::vector<Chunk> reclaim(std::uint64_t most);
    std::uint64_t queued() const { return queued_; }

    // A *paused* run goes on as soon as a thread is free.
    void add_paused(LongRun run);
    std::optional<LongRun> take_paused();
    /// While no thread works.
    std::deque<LongRun>& paused() { return paused_; }

    // A *deferred* run has run out of memory beside others, and waits until it can have all of it.
    void defer(LongRun run);
    /// Makes the first deferred run a paused one. False if there is none.
    bool release_deferred();
    /// Each takes some memory, so when there are many they go before the instances that are not begun.
    bool has_many_deferred();

    /// Whether there is any work but deferred runs.
    bool has_work();
    /// No more instances will be submitted.
    void close();
    /// Waits for work or a stop flag, for at most a few milliseconds. False if no work can come any more.
    bool wait(const StopFlags& stop_flags);
    /// After raising a stop flag.
    void wake();

  private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Chunk> chunks_;
    std::atomic<std::uint64_t> queued_ = 0;
    std::deque<LongRun> paused_;
    std::deque<LongRun> deferred_;
    bool closed_ = false;
};

}  // namespace psearch
