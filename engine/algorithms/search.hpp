// One algorithm at work on one instance, with the domain's types erased.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "psearch/base/memory.hpp"
#include "psearch/domain/types.hpp"
#include "psearch/parallel/budget.hpp"
#include "psearch/parallel/communicator.hpp"
#include "psearch/parallel/thread_pool.hpp"

namespace psearch {

/// Moves from the start, as their bytes. A path also names the subtree below it: that is the task which threads steal,
/// ranks send and journals record.
using Path = std::string;

/// All that is needed to go on with a search, with any algorithm and heuristic.
struct Checkpoint {
    Cost bound = 0;  // proved: no solution costs less
    bool mid_iteration = false;
    // The rest is this rank's part of an unfinished depth-first iteration.
    Cost least_cut = infinite;
    std::vector<Path> tasks;
    Cost pruned_threshold =
        0;  // of `dfbnb`, whose tasks rely on its visited table; `ida` has 0, and searches to `bound`
};

struct Resources {
    Memory& memory;
    Crew& crew;
};

struct Plan {
    Algorithm algorithm = Algorithm::astar;
    Cost limit = infinite;
    Cost weight = 1;           // of the heuristic in A*; above 1, a solution only shows that there is one
    std::uint64_t effort = 0;  // expansions that the batch has seen; see `Pruned`
    bool deliberate = false;   // whether a `Deliberate` space may be asked
    Team* team = nullptr;
    const Checkpoint* from = nullptr;
};

struct Counts {
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;

    Counts& operator+=(const Counts& other) {
        expanded += other.expanded;
        generated += other.generated;
        return *this;
    }
};

enum class Verdict : std::uint8_t {
    open,
    solved,
    exhausted,     // there is no solution within the plan's limit
    out_of_range,  // the bound has passed the greatest cost that a search supports
};

class Search {
  public:
    virtual ~Search() = default;

    /// Goes on from where the last call ended. Collective; every rank gets the same verdict, bound and path.
    /// After it has thrown, std::bad_alloc say, only `bound` and the counts may be used.
    virtual Verdict advance(Budget& budget) = 0;
    virtual Checkpoint checkpoint() const { return {bound, false, infinite, {}}; }

    Cost bound = 0;  // the cost once solved, and until then a proved lower bound
    Path path;
    // Of this rank:
    Counts counts;
    std::uint64_t expanded_in_proof = 0;  // in completed layers or iterations
    std::uint64_t stored = 0;
};

/// Unit-cost searches keep costs in 16 bits, and weighted ones stay clear of `infinite`.
inline constexpr Cost most_moves = 32'000;
inline constexpr Cost most_cost = 500'000'000;

}  // namespace psearch
