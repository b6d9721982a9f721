// A search of one instance, across its restarts. A new algorithm or heuristic means a new `Search`, which goes
// on from the resume point that the old one left; this keeps that point, and the totals.
#pragma once

#include "psearch/solver/cost/work_meter.hpp"
#include "psearch/solver/instance/instance_stage.hpp"
#include "psearch/solver/instance/run_state.hpp"
#include "psearch/solver/instance/saved_search.hpp"

namespace psearch {

class ResumableSearch {
  public:
    ResumableSearch(SolverContext& context, Communicator& communicator)
        : context_(context), communicator_(communicator), stage_(context) {}

    /// Turns to a new instance, whose bytes must outlast the search. Keeps the memory of the last one.
    void begin(std::string_view instance, ResumePoint from, NodeCounts earlier);

    /// Poses the instance if need be.
    Problem& problem();
    /// Of the posed instance; null if its space shares nothing.
    HeuristicManager* manager() const { return stage_.manager(); }

    /// Collective. Searches within the budget, with the state's algorithm and heuristic if it has to start a search.
    Verdict advance(const RunState& state, Budget& budget);
    /// Lets the space sharpen its heuristic after so much work. If it does, the search must be suspended.
    bool sharpen(Work work);
    /// Once it is solved: replays the solution, and gives the names of its moves if they are wanted.
    /// False if the moves do not reach a goal at the proved cost.
    bool replay_solution(std::string& names);

    /// Ends the search, and keeps its resume point. The next `advance` starts another.
    void suspend(const RunState& state);
    /// Ends the search, and keeps nothing of it but its totals.
    void end();
    /// The same, and frees all its memory.
    void release();

    // Of this rank.
    Cost lower_bound() const { return search_ != nullptr ? search_->bounds().lower() : from_.lower_bound; }
    ResumePoint resume_point() const { return search_ != nullptr ? search_->resume_point() : from_; }
    NodeCounts counts() const { return search_ != nullptr ? ended_counts_ + search_->counts() : ended_counts_; }
    Work work() const { return work_; }

    /// Adds to the meter the work since the last call, and the instance if the state is finished.
    void meter(const RunState& state, WorkMeter& meter);
    /// The statistics since the last call, of any instances.
    Activity take_activity() { return std::exchange(activity_, {}); }

  private:
    void start(const RunState& state);
    void count_new_nodes();

    SolverContext& context_;
    Communicator& communicator_;
    InstanceStage stage_;
    std::string_view instance_;
    Problem* problem_ = nullptr;
    bool has_sharpened_ = false;  // that problem, by `sharpen`

    Search* search_ = nullptr;  // owned by the problem
    Work node_price_ = 0;
    ResumePoint from_;
    NodeCounts ended_counts_;  // of the searches before this one
    NodeCounts counted_;       // in `work_` and `activity_`

    Work work_ = 0;
    Work metered_work_ = 0;
    std::uint64_t metered_expansions_ = 0;
    Activity activity_;
};

}  // namespace psearch
