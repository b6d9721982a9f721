// Where a domain's types end. The inner loops are compiled with the domain, and the solver is compiled once; it reaches
// them through these three interfaces, with a few calls an instance.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "psearch/algorithms/search.hpp"
#include "psearch/algorithms/solvability_search.hpp"
#include "psearch/domain/picture.hpp"
#include "psearch/erasure/facts.hpp"
#include "psearch/heuristics/perimeter.hpp"
#include "psearch/heuristics/tables/table.hpp"

namespace psearch {

/// A *level* of tables is a place in a space's `table_names`.
inline constexpr int no_tables = -1;

/// The pattern databases and the perimeter that all instances of one space use. They change only while no search runs.
class SharedHeuristics {
  public:
    virtual ~SharedHeuristics() = default;

    /// One for each look-up of a level's recipe.
    virtual std::vector<TableSource*> sources(int level) = 0;
    /// Replaces the tables in use by these, one for each source.
    virtual void adopt(int level, std::span<const Table> tables) = 0;
    /// Makes one that holds just the goal. The space must be `TwoEnded`.
    virtual void create_perimeter(Resources resources, Cost max_radius) = 0;

    int table_level = no_tables;
    std::size_t table_sums = 0;  // in that level's recipe; a child needs a look-up in each
    std::unique_ptr<Perimeter> perimeter;
};

enum class HeuristicKind : std::uint8_t { none, own, tables };

/// An instance that has been posed: a space and a start state.
class Problem {
  public:
    virtual ~Problem() = default;

    /// Whether the space's quick test shows that there is no solution.
    virtual bool is_refuted() const = 0;
    virtual bool sharpen(double seconds, Memory& memory) = 0;
    virtual std::unique_ptr<SharedHeuristics> make_shared_heuristics() const = 0;
    /// The space must be `TwoEnded`.
    virtual std::unique_ptr<GoalLayers> make_goal_layers(Resources resources, Cost max_depth) const = 0;

    // Each of these two starts a search, which lasts until the next. Always give the same resources.

    /// Collective. `shared` is this space's; it may be null unless the heuristic is its tables.
    virtual Search& start_search(Algorithm algorithm, HeuristicKind heuristic, const SharedHeuristics* shared,
                                 const SearchSetup& setup, Resources resources) = 0;
    virtual SolvabilitySearch& start_solvability_search(Resources resources) = 0;

    /// What the moves cost, or `infinite` unless they are legal and end at a goal.
    virtual Cost replay(const Path& path) const = 0;
    /// Appends the names, joined by spaces.
    virtual void name(const Path& path, std::string& names) const = 0;
    /// Appends the moves that the names stand for, and gives the first name that is no legal move, if any.
    virtual std::string_view parse(std::string_view names, Path& path) const = 0;
    /// Nothing if the space has no drawing.
    virtual std::vector<Picture> draw(const Path& path) const = 0;

    // For `check`.
    virtual Facts examine(std::string_view state) const = 0;
    virtual RecipeFacts examine_tables(int level) const = 0;

    std::string_view start;              // the state's bytes
    const void* shared_space = nullptr;  // null if the space was made for this instance
};

/// Where one thread poses instances, one after another. It keeps the memory of their spaces and searches for the next.
class Stage {
  public:
    virtual ~Stage() = default;

    /// The problem lasts until the next call. Throws std::bad_alloc.
    virtual Problem& pose(std::string_view instance) = 0;
};

}  // namespace psearch
