// A thread's `Stage`, together with the heuristic manager of the space that it last posed.
#pragma once

#include <memory>

#include "psearch/solver/context.hpp"

namespace psearch {

class InstanceStage {
  public:
    explicit InstanceStage(SolverContext& context) : context_(context) {}

    /// The problem lasts until the next call, or `release`. Throws std::bad_alloc.
    Problem& pose(std::string_view instance) {
        if (!stage_) stage_ = context_.puzzle.stage(context_.memory);
        Problem& problem = stage_->pose(instance);
        if (problem.shared_space != space_) manager_ = context_.heuristics_for(problem);
        space_ = problem.shared_space;
        return problem;
    }

    /// Null if the space was made for its instance.
    HeuristicManager* manager() const { return manager_; }

    /// Frees the memory of the spaces and searches that it holds.
    void release() { stage_.reset(); }

  private:
    SolverContext& context_;
    std::unique_ptr<Stage> stage_;
    const void* space_ = nullptr;
    HeuristicManager* manager_ = nullptr;
};

}  // namespace psearch
