// The cheapest solution that one rank's threads have found so far.
#pragma once

#include <atomic>
#include <mutex>
#include <type_traits>

#include "psearch/domain/path.hpp"
#include "psearch/domain/types.hpp"
#include "psearch/parallel/communicator.hpp"

namespace psearch {

/// `Solution` is a `Path`, or a node from which the path can be traced.
template <class Solution>
class Incumbent {
  public:
    /// Forgets the solution, and from now on takes none that costs more than `max_cost`.
    void reset(Cost max_cost) {
        cost_ = infinite;
        limit_.store(std::min(max_cost, infinite - 1), std::memory_order_relaxed);
    }

    /// The greatest cost of a solution that is still worth finding. From any thread.
    Cost limit() const { return limit_.load(std::memory_order_relaxed); }

    /// Keeps the solution if it is within the limit, and says whether it was. From any thread.
    bool offer(Cost cost, const Solution& solution) {
        const std::lock_guard held(mutex_);
        if (cost > limit()) return false;
        solution_ = solution;
        cost_ = cost;
        limit_.store(cost - 1, std::memory_order_relaxed);
        return true;
    }

    /// Lowers the limit below a solution that another rank has. Between supersteps.
    void note_best_of_all_ranks(Cost cost) { limit_.store(std::min(limit(), cost - 1), std::memory_order_relaxed); }

    /// `infinite` if there is none. Between supersteps.
    Cost cost() const { return cost_; }

    /// Collective. Gives every rank the solution of a rank whose `cost` is the given one.
    Solution broadcast(Communicator& communicator, Cost cost) const {
        if (communicator.alone()) return solution_;
        if constexpr (std::is_same_v<Solution, Path>) {
            return communicator.broadcast(cost == cost_ ? solution_ : Path());
        } else {
            return load<Solution>(communicator.broadcast(std::string(cost == cost_ ? bytes_of(solution_) : "")).data());
        }
    }

  private:
    std::atomic<Cost> limit_ = infinite - 1;
    std::mutex mutex_;
    Cost cost_ = infinite;
    Solution solution_{};
};

}  // namespace psearch
