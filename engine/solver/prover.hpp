// Decides whether an instance has a solution at all, where no quick test does and the main search might never end.
// It runs weighted A* on the relaxations, smallest first, and on the whole instance last.
#pragma once

#include <memory>
#include <string>

#include "psearch/solver/workshop.hpp"

namespace psearch {

class Prover {
  public:
    /// A search that ends by itself when the space is finite needs no proof of the `whole`.
    Prover(Workshop& workshop, std::string_view instance, bool whole);

    /// Works within the budget, on this rank alone. True once it has proved that there is no solution.
    bool refutes(Budget& budget);
    /// Whether it has nothing more to try.
    bool done() const { return done_; }
    /// Whether it left something undecided for lack of memory.
    bool starved() const { return starved_; }

  private:
    bool begin_next();

    Workshop& workshop_;
    Memory memory_;  // leaves some to the main search
    std::string_view instance_;
    bool whole_;
    std::uint64_t cursor_ = 0;
    bool relaxations_done_ = false;
    bool done_ = false;
    bool starved_ = false;
    std::unique_ptr<Stage> stage_;
    Search* search_ = nullptr;
};

}  // namespace psearch
