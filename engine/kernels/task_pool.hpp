// The subtrees of a depth-first iteration that no thread has begun, and their passage between ranks.
// An idle rank asks a random other, which answers with half of its work, or refuses once it is idle too.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "psearch/algorithms/search.hpp"

namespace psearch {

/// Neighbouring paths share most of their moves, which are written once.
void append_paths(std::span<const Path> paths, std::string& bytes);
/// Throws std::runtime_error if the bytes are not such a list, or several one after another.
std::vector<Path> read_paths(std::string_view bytes);

class TaskPool {
  public:
    // Between rounds.
    void begin_round(Team& team);
    std::vector<Path>& tasks() { return tasks_; }
    const std::vector<Path>& tasks() const { return tasks_; }

    // Within a round, from any thread.
    std::optional<Path> take();
    /// Whether another rank is waiting for work from this one.
    bool asked() const { return asked_.load(std::memory_order_relaxed); }
    /// Calls `donate(tasks, wanted)` if there are none, and serves the ranks that have asked.
    void supply(const std::function<void(std::vector<Path>&, std::size_t)>& donate);
    /// A thread found nothing to do; `starving` if none of this rank's has anything.
    void idle(bool starving);
    void receive(const Letter& letter);

  private:
    Team* team_ = nullptr;
    std::mutex mutex_;
    std::vector<Path> tasks_;
    std::vector<int> thieves_;
    std::atomic<bool> asked_ = false;
    bool asking_ = false;
    std::minstd_rand random_;
};

}  // namespace psearch
