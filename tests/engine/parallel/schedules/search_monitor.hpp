// Watches one search from outside the ranks, and ends the simulation as soon as a superstep breaks its contract.
#pragma once

#include <vector>

#include "psearch/parallel/mailbox.hpp"
#include "scenario.hpp"

namespace psearch::simulation {

class SearchMonitor {
  public:
    explicit SearchMonitor(const Scenario& scenario) : scenario_(scenario), is_processed_(scenario.tree.size()) {}

    const ItemTree& tree() const { return scenario_.tree; }

    /// Takes the time that an item needs, and says whether the worker should then halt the superstep.
    bool process(Item item);
    /// The items that the calling rank has processed.
    std::uint64_t processed_here() const;
    /// For each rank, with what its superstep returned.
    void end_superstep(int number, bool complete, Mailbox::WorkCounts messages);

  private:
    struct SuperstepEnd {
        bool complete = false;
        int ranks = 0;  // that have got there
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
    };

    const Scenario& scenario_;
    std::vector<bool> is_processed_;
    std::vector<std::uint64_t> processed_by_rank_ = std::vector<std::uint64_t>(scenario_.ranks());
    std::vector<SuperstepEnd> ends_;
};

}  // namespace psearch::simulation
