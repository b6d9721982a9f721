// A rank's threads, on oneTBB's work-stealing scheduler. A thread with no task sleeps, and none is started until there
// is work to share.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace psearch {

class ThreadPool {
  public:
    using Function = std::function<void()>;
    /// Adds a task to a group. Any task of the group may call it.
    using Fork = std::function<void(Function)>;

    explicit ThreadPool(int threads);
    ~ThreadPool();

    int size() const { return size_; }
    /// How many of them can run at the same moment, on the cores that this process has.
    int concurrency() const { return concurrency_; }

    /// Leaves a task, which must not throw, for an idle thread.
    void spawn(Function task);
    /// Runs tasks until all that were spawned have ended.
    void wait();

    /// Runs `first` on this thread, and returns when it and all the tasks that were forked have ended. They run on idle
    /// threads, or else on this one, which takes on nothing else meanwhile. If a task throws, those that have not begun
    /// are skipped, and the first exception comes out here.
    void fork_join(const std::function<void(const Fork&)>& first);

  private:
    struct Arena;
    Arena& arena();

    int size_;
    int concurrency_;
    std::once_flag started_;
    std::unique_ptr<Arena> arena_;
};

}  // namespace psearch
