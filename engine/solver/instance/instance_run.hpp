// The driver of one instance's state machine (run_state.hpp), the same for one rank as for many.
//
// Its caller runs it in *slices* of time, between which it can hand on results, let threads join, or pause. Where a
// slice ends has no effect on what the search does.
#pragma once

#include <optional>
#include <string>

#include "psearch/solver/instance/prover.hpp"
#include "psearch/solver/instance/resumable_search.hpp"

namespace psearch {

/// With several ranks, every member that is not const is collective, and must be called within `Communicator::run`.
class InstanceRun {
  public:
    InstanceRun(SolverContext& context, Communicator& communicator, Listener& listener)
        : context_(context), communicator_(communicator), listener_(listener), search_(context, communicator) {}

    /// Turns to the chunk's first instance, whose batch must outlast the run. Only rank 0's checkpoint is used.
    /// No solution costs less than `lower_bound`.
    void begin(const Chunk& chunk, Cost lower_bound = 0);

    /// Runs a slice, or until the state waits for the caller, a stop flag is raised, or the heuristics need an upgrade.
    /// With `parallel`, idle threads may join.
    void advance(bool parallel, StopFlags stop_flags, WorkMeter& meter);

    /// Ends the search, so that its tables can be replaced, or to try again after running out of memory.
    void restart();
    /// After running out of memory: goes on with an algorithm that needs less, or finishes.
    void fall_back(WorkMeter& meter);
    /// Gives the listener on rank 0 a checkpoint, and returns it there.
    std::string save_checkpoint();

    Phase phase() const { return state_.phase; }
    bool is_stopped() const { return report_.is_stopped; }
    /// Whether an upgrade is due on some rank, or the ranks have different tables.
    bool needs_upgrade() const {
        return report_.is_paused || report_.least_table_level != report_.greatest_table_level;
    }
    HeuristicManager* manager() const { return search_.manager(); }
    Work work() const { return search_.work(); }
    Activity take_activity() { return search_.take_activity(); }

    // Once it is finished.
    Result result() const;
    const std::string& moves() const { return moves_; }

  private:
    PhaseReport run_phase(Budget budget, WorkMeter& meter);
    void start(PhaseReport& report);
    void search(Budget& budget, WorkMeter& meter, PhaseReport& report);
    void review(PhaseReport& report);
    void compare(Budget& budget, PhaseReport& report);
    void prove(Budget& budget, PhaseReport& report);
    void finish(WorkMeter& meter);

    SolverContext& context_;
    Communicator& communicator_;
    Listener& listener_;
    ResumableSearch search_;
    std::optional<Prover> prover_;
    std::optional<ResumableSearch> baseline_;  // see `Sharpening`

    std::string_view instance_;
    std::uint64_t index_ = 0;
    RunState state_;
    PhaseReport report_;  // the last that the ranks agreed on
    std::string moves_;

    int slices_ = 0;
    double slice_seconds_ = 0;  // of the next one
    double seconds_ = 0;        // of all, and of earlier runs
    double seconds_left_ = 0;   // of the time limit
    Clock::time_point next_checkpoint_;
};

}  // namespace psearch
