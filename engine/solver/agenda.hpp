// The work of one rank: instances not begun, and attempts that were set aside. Safe to share between threads.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>

#include "psearch/solver/attempt.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch {

/// An attempt that outlasted its first moments.
struct Pursuit {
    Chunk chunk;  // of its one instance
    std::unique_ptr<Attempt> attempt;
    Progress progress = Progress::going;
    bool crowded = false;  // other searches or lanes may have held memory beside it
    Clock::time_point next_checkpoint;
};

class Agenda {
  public:
    void submit(Chunk chunk);
    void put_back(Chunk chunk);
    /// Up to `most` instances, and fewer if the threads would otherwise not all get some.
    std::optional<Chunk> take(std::size_t most, int threads);
    std::vector<Chunk> reclaim(std::uint64_t most);
    std::uint64_t queued() const { return queued_; }

    void park(Pursuit pursuit);
    std::optional<Pursuit> unpark();
    bool has_work();
    /// It waits until no other work is left, and `release_deferred` then parks one.
    void defer(Pursuit pursuit);
    bool release_deferred();
    /// Each takes some memory, so when there are many they go before the instances that are not begun.
    bool has_many_deferred();
    /// While no thread works.
    std::deque<Pursuit>& parked() { return parked_; }

    void close();
    /// Waits for work or the alarm, for at most a few milliseconds. False if no work can come any more.
    bool wait(const Alarm& alarm);
    /// After raising the alarm.
    void wake();

  private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Chunk> chunks_;
    std::atomic<std::uint64_t> queued_ = 0;
    std::deque<Pursuit> parked_;
    std::deque<Pursuit> deferred_;
    bool closed_ = false;
};

}  // namespace psearch
