// A run's exclusive use of its journal: the lease, the checks against other runs' journals, and regular syncs.
#pragma once

#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "psearch/results/files/lease.hpp"
#include "psearch/results/journal/journal_writer.hpp"

namespace psearch::results {

/// The journal that a run asks for.
struct JournalRequest {
    std::string output;
    bool sharded = false;
    bool restart = false;      // discard earlier journals
    bool is_requeued = false;  // by the scheduler, so `restart` has had its effect already
    JournalHeading heading;
    RunSettings settings;

    bool restarts() const { return restart && !is_requeued; }
    std::string path() const;
};

class LockedJournal {
  public:
    /// Takes the lease and passes what the journal holds, if anything, to `recover`. Changes no journal. Throws
    /// UsageError if the journal, or one beside it, belongs to another run: a live one or, without a restart, any.
    LockedJournal(JournalRequest request, const std::function<void(const JournalContents&)>& recover);

    /// Starts to write, after discarding what a restart discards. From then on, a thread renews the lease and syncs
    /// the journal every second, so that a slow disk does not hold up the caller.
    JournalWriter& open();
    /// Throws if the lease is lost, or that thread has failed.
    void check();

    // The two ways to end. Each does `check` first.
    void sync();
    void remove();

  private:
    /// The journals of this output that divide the work in another way: with no shards, or another number of them.
    std::vector<std::string> conflicting_journals() const;
    [[noreturn]] void refuse_conflict(const std::string& other) const;
    void check_other_shards() const;
    void renew_and_sync(const std::stop_token& stop);

    JournalRequest request_;
    std::string path_;
    Lease lease_;
    std::optional<JournalContents> contents_;  // until `open`
    std::optional<JournalWriter> writer_;

    std::mutex error_mutex_;
    std::exception_ptr error_;
    std::jthread sync_thread_;
};

}  // namespace psearch::results
