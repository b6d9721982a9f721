// Stopping early: TERM, INT, USR1 and the wall time. These belong to the process, so this is its only global state.
#pragma once

#include <atomic>
#include <string_view>

namespace psearch::cli {

/// From now on those signals set `stop_flag`. Should the process not have ended some seconds later (an output that
/// nobody reads, a plug-in that does not return), it is ended with status 75, or 1 after a wall time
/// without progress. So it is by a second Ctrl-C.
void catch_signals(bool is_first_rank);
std::atomic<bool>& stop_flag();

/// For the commands that have nothing to save: a signal ends them as it would, but leaves no draft behind.
void remove_drafts_on_signals();

/// Says that the next run would start further on than this one did.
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
