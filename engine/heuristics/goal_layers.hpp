// A breadth-first search from the goal, a layer at a time. `explore` counts its layers, and the perimeter keeps them.
#pragma once

#include "psearch/heuristics/layer_sizes.hpp"
#include "psearch/kernels/resources.hpp"
#include "psearch/parallel/budget.hpp"

namespace psearch {

class GoalLayers {
  public:
    virtual ~GoalLayers() = default;

    /// Collective. Adds the next layer to `sizes`. If the budget ends first, it gives false and may be called again.
    /// After it has thrown it may not, but all within the radius is still right.
    virtual bool grow(Budget& budget) = 0;
    /// Makes room for the layers up to `radius`, by their present rate of growth.
    virtual void reserve(Cost radius) = 0;
    /// Drops the layers that `grow` no longer needs, if that frees much.
    virtual void drop_inner_layers() = 0;

    /// Over all ranks.
    const LayerSizes& sizes() const { return sizes_; }
    // Of this rank.
    virtual NodeCounts counts() const = 0;
    virtual std::uint64_t stored_states() const = 0;

  protected:
    LayerSizes sizes_;
};

}  // namespace psearch
