// What must hold of a space's abstractions, tested without building their tables.
#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "psearch/check/property_log.hpp"
#include "psearch/check/region.hpp"

namespace psearch {

class AbstractionCheck {
  public:
    AbstractionCheck(std::span<const std::string> table_names, PropertyLog& log)
        : table_names_(table_names), log_(log) {}

    void run(const Problem& problem, const Region& region);

  private:
    using Sum = RecipeFacts::value_type;

    /// The layers of a table that lie nearest to its goal.
    struct Core {
        std::unordered_map<std::uint64_t, Cost> distances;
        Cost beyond = 0;  // no other rank is nearer
    };

    const Core& core_of(const AbstractionFacts& abstraction);
    /// Checks the state's rank, and gives a lower bound on its entry in the table.
    Cost look_up(const AbstractionFacts& abstraction, const Region& region, const Region::Node& node);
    void follow(const Sum& sum, const Region& region, const Region::Node& node, const Step& step);

    std::span<const std::string> table_names_;
    PropertyLog& log_;
    std::map<const void*, std::vector<RecipeFacts>> levels_;  // by space
    std::map<std::string, Core> cores_;                       // by identity
};

}  // namespace psearch
