// Work stealing between ranks. A passive rank asks a random other rank for tasks, and has one request out at a time.
// The victim answers with tasks as soon as one of its workers can spare some, or refuses once it is passive itself.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <random>
#include <vector>

#include "psearch/domain/path.hpp"
#include "psearch/parallel/communicator.hpp"

namespace psearch {

/// Within a superstep it is safe to share between threads.
class RankStealing {
  public:
    /// Forgets the requests of the last superstep, as the mailbox does.
    void begin_superstep(Communicator& communicator);

    /// Takes a request, a refusal or stolen tasks, and gives the tasks.
    std::vector<Path> receive(const SearchMessage& message);
    /// Whether another rank is waiting for tasks from this one.
    bool has_requests() const { return has_requests_.load(std::memory_order_relaxed); }
    /// Sends each waiting rank the tasks that a call of `split` gives, for as long as it gives any.
    void serve_requests(const std::function<std::vector<Path>()>& split);
    /// For a passive rank: refuses the requests that it has, and makes one of its own.
    void request_work();

  private:
    Communicator* communicator_ = nullptr;
    std::atomic<bool> has_requests_ = false;

    std::mutex mutex_;  // guards all below
    std::vector<int> thieves_;
    bool awaits_answer_ = false;
    std::minstd_rand random_;
};

}  // namespace psearch
