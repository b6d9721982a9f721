// The life of one instance, as a state machine. All of it is pure: instance_run.hpp does the work of each phase, and
// reports what happened.
//
//     From            When                                          To
//     starting        the algorithm and heuristic are chosen        searching
//     starting        tables that were named do not fit             out_of_memory
//     searching       its turn is used up                           reviewing
//     reviewing       there is a better heuristic                   starting
//     reviewing       otherwise                                     comparing, proving, searching (*)
//     comparing       the baseline is ahead                         starting
//     any             there is a verdict, or the time is up         finished
//     any             a rank runs out of memory                     releasing, and then out_of_memory
//     out_of_memory   other threads held memory (worker_loop.cpp)   starting, once it can have it all
//     out_of_memory   otherwise (`fall_back`)                       starting with `ida`, or finished
//
//     (*) In this order, each for its turn. The first two are skipped if they have no work.
//
// The search gets *turns* of doubling length, counted in expansions. Between them the space may sharpen its heuristic,
// better tables are taken up, and two side searches get shorter turns: the prover, which looks for a proof that there
// is no solution, and the baseline, which shows whether a sharpened heuristic is worth its cost.
//
// Every rank of a shared search holds the same state, because each applies the same function to the same merged report.
#pragma once

#include <cstdint>
#include <optional>

#include "psearch/domain/work.hpp"
#include "psearch/solver/method.hpp"

namespace psearch {

enum class Phase : std::uint8_t {
    starting,       // ends any earlier search, poses the instance, and chooses the algorithm and the heuristic
    searching,      // the main search takes its turn, or a part of it
    reviewing,      // the space may sharpen its heuristic
    comparing,      // the baseline takes its turn
    proving,        // the prover takes its turn
    releasing,      // frees the memory that ran out
    out_of_memory,  // waits for the caller to choose between starting again and `fall_back`
    finished,
};

/// In expansions. The first turn uses no tables: looking up the start state in large ones takes as long as all of it.
inline constexpr std::int64_t first_turn = 256;

/// A sharpened heuristic may cost more than it saves. So a *baseline* search without it gets a sixteenth of the work,
/// until one of the two is clearly ahead.
enum class Sharpening : std::uint8_t { none, on_trial, kept, dropped };

struct RunState {
    Phase phase = Phase::starting;
    Status status = Status::pending;
    Cost lower_bound = 0;
    Algorithm algorithm = Algorithm::automatic;
    int heuristic = 0;

    std::int64_t turn_length = first_turn;
    std::int64_t search_left = first_turn;  // of its turn
    std::int64_t prover_left = 0;
    std::int64_t baseline_left = 0;

    /// The search was resumed, or has done too much to repeat. So after a change of heuristic it goes on within its
    /// iteration, and not just from its bound; and it does not change to an algorithm that would drop its tasks.
    bool keeps_tasks = false;
    Sharpening sharpening = Sharpening::none;
    bool has_fallen_back = false;

    bool is_sharpened() const { return sharpening == Sharpening::on_trial || sharpening == Sharpening::kept; }
    bool is_long() const { return turn_length > first_turn; }
    bool waits_for_caller() const { return phase == Phase::out_of_memory || phase == Phase::finished; }
};

/// What one rank did in a phase, or after `merge` what all did.
struct PhaseReport {
    Verdict verdict = Verdict::undecided;
    Cost lower_bound = 0;
    std::int64_t expansions = 0;  // taken from the turn
    Work work = 0;                // of the instance so far
    NodeCounts counts{};          // of the instance so far

    // The space's shared heuristics.
    bool is_space_shared = false;
    int least_table_level = no_tables;
    int greatest_table_level = no_tables;
    std::size_t table_sums = 0;
    bool awaits_named_tables = false;

    bool sharpened = false;
    bool prover_has_work = false;
    Cost baseline_bound = 0;
    bool baseline_solved = false;
    bool baseline_gave_up = false;
    bool timed_out = false;

    // These do not change the state; they make the driver return, or save a checkpoint.
    bool slice_is_over = false;
    bool is_paused = false;
    bool is_stopped = false;
    bool checkpoint_is_due = false;

    static PhaseReport merge(const PhaseReport& a, const PhaseReport& b);
};

/// `from` is what a journal has of the instance, or what the perimeter has shown.
RunState initial_state(const Method& method, const ResumePoint& from);
/// No report means that some rank ran out of memory.
RunState next_state(RunState state, const std::optional<PhaseReport>& report, const Method& method);
/// From `out_of_memory`: goes on with `ida`, which needs next to none, or finishes if it may not.
RunState fall_back(RunState state, const Method& method);

/// Nothing if tables were named that do not fit.
std::optional<int> choose_heuristic(const RunState& state, const PhaseReport& report, const Method& method);
Algorithm choose_algorithm(const RunState& state, const PhaseReport& report, const Method& method);
/// The expansions that the search may use before its work is next metered: up to an eighth of a long turn.
std::int64_t expansions_until_metering(const RunState& state);

}  // namespace psearch
