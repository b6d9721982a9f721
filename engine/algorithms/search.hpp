// The interface of an algorithm at work on one instance.
//
// An algorithm is a class template over a space `S` and a heuristic, derived from `Search`, with two more members:
//     explicit AStar(Resources);
//     void start(const S& space, const S::State& start, const Heuristic& heuristic, const SearchSetup& setup);
// The object is kept for one instance after another, with the memory that it holds, so `start` resets it.
//
// With several ranks, each has its own object, and `start` and `advance` are collective: all ranks must take the same
// branches, so those may depend only on reduced values. An algorithm handles no errors and starts no threads; the
// kernels and the communicator do that.
#pragma once

#include <cstdint>
#include <vector>

#include "psearch/algorithms/bounds.hpp"
#include "psearch/algorithms/traits.hpp"
#include "psearch/kernels/resources.hpp"
#include "psearch/parallel/budget.hpp"

namespace psearch {

class Perimeter;

/// All that is needed to go on with an instance, with any algorithm and heuristic.
struct ResumePoint {
    Cost lower_bound = 0;
    bool mid_iteration = false;

    // The rest is this rank's part of an unfinished depth-first iteration.
    Cost least_cut = infinite;
    std::vector<Path> tasks{};
    Cost dfbnb_threshold = 0;  // 0 if the tasks are those of `ida`, whose threshold is the lower bound

    /// Whether the algorithm can go on with these tasks. `ida` cannot with those of `dfbnb`: its move pruning could
    /// remove the one path that the visited table has left.
    bool has_tasks_for(Algorithm algorithm) const {
        return mid_iteration &&
               (algorithm == Algorithm::dfbnb || (algorithm == Algorithm::ida && dfbnb_threshold == 0));
    }
};

struct SearchSetup {
    const ResumePoint& from;
    Cost max_cost = infinite;              // dearer solutions are not wanted
    std::uint64_t effort = 0;              // the expansions that the batch has seen; see `Pruned`
    bool may_deliberate = false;           // whether a `Deliberate` space may be asked
    const Perimeter* perimeter = nullptr;  // of the space, if there is one; it grows only between calls of `advance`
};

class Search {
  public:
    virtual ~Search() = default;

    /// Searches until there is a verdict or the budget ends. The next call goes on from there.
    /// After it has thrown, only `bounds().lower()` and the counts may be used.
    virtual Verdict advance(Budget& budget) = 0;

    const Bounds& bounds() const { return bounds_; }
    virtual ResumePoint resume_point() const { return {bounds_.lower()}; }

    // Of this rank.
    virtual NodeCounts counts() const = 0;
    virtual std::uint64_t stored_states() const = 0;

  protected:
    Bounds bounds_;
};

}  // namespace psearch
