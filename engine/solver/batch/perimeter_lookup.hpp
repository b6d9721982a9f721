// Answers instances from the goal perimeter, with no search. It asks about a group of them at a time, so that their
// cache misses overlap.
#pragma once

#include <string>
#include <vector>

#include "psearch/solver/cost/work_meter.hpp"
#include "psearch/solver/instance/instance_stage.hpp"

namespace psearch {

/// For one thread, which takes the instances of a chunk in order.
class PerimeterLookup {
  public:
    explicit PerimeterLookup(SolverContext& context) : context_(context), stage_(context) {}

    /// Forgets the group, before a new chunk.
    void reset() { next_ = costs_.size(); }

    /// Takes the instances that the perimeter settles off the front of the chunk, and adds their results.
    /// Gives a lower bound for the instance that is then the first, which the caller must take off itself.
    Cost settle_front(Chunk& chunk, Results& results, WorkMeter& meter);

  private:
    bool look_up_group(const Chunk& chunk);

    SolverContext& context_;
    InstanceStage stage_;
    std::string starts_;
    std::string names_;

    // The group.
    HeuristicManager* manager_ = nullptr;
    std::vector<Cost> costs_;
    std::vector<Path> paths_;
    std::size_t next_ = 0;
    Cost radius_ = 0;
    float seconds_each_ = 0;
};

}  // namespace psearch
