// Stopping early: TERM, INT, USR1 and the wall time. These belong to the process, so this is its only global state.
#pragma once

#include <atomic>
#include <string_view>

namespace psearch::cli {

/// From now on those signals set `stop_flag`, and the run saves its work and ends. It may be stuck, as on an output
/// that nobody reads or in a plug-in that does not return. So ten seconds later, or at a second Ctrl-C, the process is
/// ended by force: with status 75, or with 1 after a wall time without progress. Only the first rank prints why.
void catch_signals(bool is_first_rank);
std::atomic<bool>& stop_flag();

/// For the commands that have nothing to save: a signal ends them as it would, but leaves no draft behind.
void remove_drafts_on_signals();

/// Records that the next run would start further on than this one did, which decides the status of a forced end.
void note_progress();

/// Counts from `catch_signals`.
void set_wall_time(double seconds);
double seconds_running();

bool is_past_wall_time();
/// "--wall-time", the signal's name, or "a signal" if only another rank had it.
std::string_view stop_cause();

/// After a fault that has been reported: ends the process with status 1 if the other ranks keep it waiting.
void limit_wait_after_fault();

/// While one exists there is nothing to save, and a stop ends the process at once.
class NothingToSave {
  public:
    NothingToSave();
    NothingToSave(const NothingToSave&) = delete;
    NothingToSave& operator=(const NothingToSave&) = delete;
    ~NothingToSave();
};

}  // namespace psearch::cli
