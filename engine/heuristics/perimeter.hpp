// The goal perimeter (Dillenburg and Nelson 1994): all states within some moves of the goal, with their shortest paths.
// It answers the instances that start inside it with no search, and ends IDA*'s paths early. Moves must cost 1.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "psearch/domain/path.hpp"
#include "psearch/heuristics/goal_layers.hpp"

namespace psearch {

class Perimeter {
  public:
    virtual ~Perimeter() = default;

    /// To grow it by, while nothing looks it up.
    GoalLayers& layers() const { return *layers_; }
    Cost radius() const { return layers_->sizes().radius(); }

    /// Finds the distance of each of the states, given as bytes; beyond the radius it is `infinite`. Unless `paths` is
    /// empty, it also finds their shortest paths.
    virtual void look_up(std::string_view states, std::span<Cost> costs, std::span<Path> paths) const = 0;

  protected:
    std::unique_ptr<GoalLayers> layers_;
};

}  // namespace psearch
