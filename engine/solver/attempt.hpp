// One instance from start to result. Its search takes turns of doubling length; between them the attempt gives the
// prover its share, takes up better heuristics, and watches the time limit.
// With a team of several ranks, the members that say so are collective.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "psearch/solver/prover.hpp"
#include "psearch/solver/saved_search.hpp"
#include "psearch/solver/solver.hpp"
#include "psearch/solver/workshop.hpp"

namespace psearch {

enum class Progress : std::uint8_t { going, finished, out_of_memory, needs_tables };

class Attempt {
  public:
    Attempt(Workshop& workshop, Team& team) : workshop_(workshop), team_(team) {}

    /// Poses an instance without beginning it.
    Problem& pose(std::string_view instance);
    /// The last posed instance's, or null.
    Stock* stock() const { return stock_; }

    /// Collective. The bytes must outlast the attempt. `bound` is known to be a lower bound.
    void begin(std::string_view instance, std::uint64_t index, std::string_view checkpoint, Cost bound = 0);
    /// Collective. Searches for about that long, or until the alarm. With `parallel`, idle threads may join.
    Progress advance(double seconds, bool parallel, const Alarm& alarm);
    /// After `out_of_memory`: goes on depth-first if it may, and else finishes with that status.
    Progress economise();

    /// Collective. Ends the search and frees its memory. The next `advance` goes on from its bound, or its tasks.
    void suspend();
    /// Collective. The checkpoint, on the first rank.
    std::string save();
    Cost bound() const { return search_ != nullptr ? search_->bound : saved_.checkpoint.bound; }
    std::uint64_t index() const { return result.index; }

    /// Moves what this rank has done since the last call into `ledger`, with its time counted `threads` times.
    void account(Ledger& ledger, Activity& activity, double threads = 1);

    Result result;
    std::string moves;

  private:
    Progress take_turns(Budget budget);
    bool prover_refutes(Budget budget);
    void allot_proving();
    void end_turn();
    int choose_heuristic();
    void start_search();
    void end_search();
    void pose_if_needed();
    void free_stage();
    Counts counts() const;
    Progress finish(Status status);

    Workshop& workshop_;
    Team& team_;
    std::unique_ptr<Stage> stage_;
    std::string_view instance_;
    Problem* problem_ = nullptr;
    const void* stocked_space_ = nullptr;
    Stock* stock_ = nullptr;

    Search* search_ = nullptr;
    SavedSearch saved_;  // what earlier searches of this instance left
    bool resumed_ = false;
    bool sharpened_ = false;
    bool economised_ = false;
    double seconds_ = 0;
    double time_limit_ = 0;

    std::int64_t turn_ = 0;  // in expansions
    std::int64_t turn_left_ = 0;
    std::int64_t prover_left_ = 0;
    std::optional<Prover> prover_;
    bool warned_ = false;  // that the prover lacks memory

    Counts accounted_;
    double accounted_seconds_ = 0;
    std::uint64_t expanded_in_proof_ = 0;
    std::uint64_t stored_ = 0;
};

}  // namespace psearch
