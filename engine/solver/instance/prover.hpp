// Proves that an instance has no solution, where no quick test does and the main search might never end.
//
// It runs weighted A* on each of the domain's relaxations, smallest first: if one has no solution, neither has the
// instance. Last it takes the whole instance, if the main search would be slow to exhaust it. It works on one rank.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "psearch/solver/context.hpp"

namespace psearch {

class Prover {
  public:
    /// The instance's bytes must outlast it. Its index is for a notice.
    Prover(SolverContext& context, std::string_view instance, std::uint64_t index)
        : context_(context), instance_(instance), index_(index) {}

    /// Before each of its turns. Says whether it has work beside this main algorithm. If it has left something
    /// undecided for lack of memory, it starts over, as the shortage may have passed.
    bool prepare_turn(Algorithm main_algorithm);
    /// Works within the budget. True once it has proved that there is no solution.
    bool refutes(Budget& budget);
    bool has_work() const { return pass_ && !pass_->is_done; }

  private:
    /// One way through the relaxations.
    struct Pass {
        Pass(Memory& parent, bool whole) : memory(parent.available() / 4 * 3, &parent), includes_whole(whole) {}

        Memory memory;  // leaves some to the main search
        bool includes_whole;
        std::uint64_t cursor = 0;
        bool has_more_relaxations = true;
        bool is_done = false;
        bool lacked_memory = false;
        std::unique_ptr<Stage> stage;
        SolvabilitySearch* search = nullptr;  // owned by the stage
    };

    bool start_next_search();

    SolverContext& context_;
    std::string_view instance_;
    std::uint64_t index_;
    std::optional<Pass> pass_;
    bool has_warned_ = false;
};

}  // namespace psearch
