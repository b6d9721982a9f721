// Rank 0's account of a batch: what is finished, how far the rest has come, and what remains to do.
#pragma once

#include <optional>
#include <vector>

#include "psearch/cluster/journal.hpp"

namespace psearch::cluster {

/// Instances to search.
struct Task {
    Range range;
    std::string checkpoint;  // of the first

    static void fields(auto& self, auto& archive) { archive(self.range, self.checkpoint); }
};

class Ledger {
  public:
    /// The sink gets the results of `indices` in order.
    Ledger(const Ranges& indices, ResultSink sink);

    /// Leaves the other instances as a journal has them, pending or not. Call it before `recover`.
    void search_only(const Ranges& indices);
    /// Takes over a journal's checkpoints, and for each instance the latest result that `attempt` accepts (without
    /// one, any will do). A proved result goes before an unproved one, and voids those before it. Throws Malformed.
    void recover(const History& history, const std::optional<Attempt>& attempt);
    /// From now on, all that it is told also goes there.
    void keep_in(Journal& journal) { journal_ = &journal; }
    /// What was not recovered: first the instances that no search has got into, then those that were interrupted.
    std::vector<Task> tasks() const;

    void finished(Parcel parcel);
    void advanced(const Checkpoint& checkpoint);
    /// Writes the journal, and gives the sink what is due.
    void flush();
    /// At the end: gives the sink every result that is left. The unfinished instances between them are pending, with
    /// their lower bounds.
    void release_finished();
    /// The same, and also the unfinished instances after the last result.
    void release_all();

    /// Empty if there is none.
    std::string checkpoint_of(std::uint64_t index) const;
    /// Of the search that reported last, if it is still under way.
    const Checkpoint* latest_checkpoint() const;

    std::uint64_t total() const { return total_; }
    std::uint64_t recovered() const { return recovered_; }
    std::uint64_t done() const { return done_; }
    /// The instances that this run has yet to finish.
    std::uint64_t left() const { return left_; }
    /// Whether the next run would start further on than this one did.
    bool progressed() const { return progressed_; }

  private:
    /// Recovers the results of the entry that `will_do`, of instances that have none yet. It is asked about each.
    void take(const History::Entry& entry, const std::function<bool(const Result&)>& will_do);

    Result pending(std::uint64_t index) const;

    Ranges indices_;
    Ranges wanted_;  // those of them that this run may search
    Sequencer sequencer_;
    Journal* journal_ = nullptr;
    std::vector<bool> is_recovered_;
    Checkpoints checkpoints_;
    std::optional<std::uint64_t> latest_;
    std::uint64_t total_;
    std::uint64_t left_;
    std::uint64_t recovered_ = 0;
    std::uint64_t done_ = 0;
    bool progressed_ = false;
};

}  // namespace psearch::cluster
