// Adds up one thread's work, and hands it to the heuristic manager of the space that it was for.
//
// It does so after a fixed amount of work, and it is told of work only at points that counts decide. So with one
// thread, the cost model sees the same figures at the same points of the batch in every run, however fast the host is.
#pragma once

#include "psearch/solver/cost/heuristic_manager.hpp"

namespace psearch {

class WorkMeter {
  public:
    explicit WorkMeter(SolverContext& context) : context_(context) {}

    /// The record to add a space's work to; null stands for the spaces that share nothing.
    WorkRecord& record_for(HeuristicManager* manager) {
        if (manager != manager_) {
            hand_in();
            manager_ = manager;
        }
        return record_;
    }

    /// Call it after adding work. Handing in takes a lock, which instances of microseconds should not each pay for.
    void hand_in_if_enough() {
        constexpr Work enough = 0.25e6;
        if (record_.work >= enough) hand_in();
    }

    void hand_in() {
        context_.unfinished -= static_cast<std::int64_t>(record_.finished);
        if (manager_ != nullptr) manager_->record(record_);
        record_ = {};
    }

  private:
    SolverContext& context_;
    HeuristicManager* manager_ = nullptr;
    WorkRecord record_;
};

}  // namespace psearch
