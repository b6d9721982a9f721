// Where the types end: the solver works on these three interfaces, and each is called at most a few times an instance.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "psearch/algorithms/search.hpp"
#include "psearch/domain/picture.hpp"
#include "psearch/erasure/facts.hpp"
#include "psearch/heuristics/goal_layers.hpp"
#include "psearch/heuristics/tables/table.hpp"

namespace psearch {

/// What the instances of one space can share. It changes only while no search uses it.
class Commons {
  public:
    static constexpr int no_tables = -1;

    virtual ~Commons() = default;

    /// One for each look-up of a level's recipe.
    virtual std::vector<TableSource*> sources(int level) = 0;
    /// Replaces the tables in use by these, one for each source.
    virtual void adopt(int level, std::span<const Table> tables) = 0;
    /// Null unless the space is `TwoEnded`.
    virtual std::unique_ptr<GoalLayers> goal_layers(Resources resources, Team& team, Aim aim, Cost depth) const = 0;

    int level = no_tables;
    std::size_t sums = 0;  // in its recipe; a child needs a look-up in each
    std::unique_ptr<GoalLayers> perimeter;
};

enum class Guide : std::uint8_t { none, own, tables };

/// An instance that has been posed: a space and a start state.
class Problem {
  public:
    virtual ~Problem() = default;

    /// Whether the space's quick test shows that there is no solution.
    virtual bool refuted() const = 0;
    virtual std::unique_ptr<Commons> make_commons() const = 0;
    /// Starts a search, which lasts until the next. `commons`, if any, is this space's. Always give the same resources.
    virtual Search& search(const Plan& plan, Guide guide, const Commons* commons, Resources resources) = 0;
    virtual bool sharpen(double seconds, Memory& memory) = 0;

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

class Stage {
  public:
    virtual ~Stage() = default;

    /// The problem lasts until the next call. Throws std::bad_alloc.
    virtual Problem& pose(std::string_view instance) = 0;
};

}  // namespace psearch
