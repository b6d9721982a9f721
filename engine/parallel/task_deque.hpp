// One worker's tasks: subtrees that it has split off or been given, and has not begun.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "psearch/domain/path.hpp"

namespace psearch {

/// The owner takes from the back, where the deepest tasks are. Safe to share between threads. A task is thousands of
/// nodes, so a lock is cheap enough; but thieves look at many deques, and `empty` takes none.
class TaskDeque {
  public:
    bool empty() const { return empty_.load(std::memory_order_relaxed); }

    void push(std::vector<Path> tasks);
    std::optional<Path> pop();
    /// Removes every other task, from the first. They lie in order of size, so that is about half of the work.
    std::vector<Path> take_half();

    void clear();
    void copy_to(std::vector<Path>& tasks) const;

  private:
    mutable std::mutex mutex_;
    std::vector<Path> tasks_;
    std::atomic<bool> empty_ = true;
};

}  // namespace psearch
