// Keeps track of a batch: which instances are finished, how far the others have come, and what is left to search.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "psearch/results/journal/journal_writer.hpp"

namespace psearch::results {

/// Consecutive instances to search.
struct WorkItem {
    Range range;
    std::string checkpoint;  // where the search of the first goes on from; empty to start afresh

    static void fields(auto& self, auto& archive) { archive(self.range, self.checkpoint); }
};

/// Takes results and checkpoints in any order, copies them to the journal, and passes the results on in input order.
/// For one thread at a time.
class BatchTracker {
  public:
    /// The sink gets the results of `indices`.
    BatchTracker(const Ranges& indices, ResultSink sink);

    // Before the search, in this order. Each is optional.

    /// Limits the search to some instances. The others stay as the journal has them, pending or not.
    void search_only(const Ranges& indices);
    /// Takes over a journal's checkpoints, and for each instance the latest result that `settings` accepts (without
    /// settings, any will do). A proved result is preferred to a later unproved one, and voids earlier ones. Throws
    /// Malformed.
    void recover(const JournalContents& contents, const std::optional<RunSettings>& settings);
    /// From now on, results and checkpoints also go to the journal.
    void record_in(JournalWriter& journal) { journal_ = &journal; }
    /// What has to be searched: first the instances without a checkpoint, then those that were interrupted.
    std::vector<WorkItem> work_items() const;

    // During the search.

    void add(ResultBatch batch);
    void add(const Checkpoint& checkpoint);
    /// Writes the journal, and gives the sink the results up to the first unfinished instance.
    void flush();

    // After the search. In both, an unfinished instance goes to the sink as pending, with its lower bound.

    /// Gives the sink everything up to the last finished instance.
    void release_finished();
    /// Gives the sink every instance.
    void release_all();

    /// Empty if there is none.
    std::string checkpoint_of(std::uint64_t index) const;
    /// Of the search that reported last, if it is still under way.
    const Checkpoint* latest_checkpoint() const;

    std::uint64_t total() const { return total_; }
    /// The results that came from the journal.
    std::uint64_t recovered() const { return recovered_; }
    /// The instances that have a result, recovered ones included.
    std::uint64_t done() const { return done_; }
    /// The instances that this run has yet to finish. After `search_only`, that may be fewer than `total - done`.
    std::uint64_t left() const { return left_; }
    /// Whether the next run would start further on than this one did.
    bool progressed() const { return progressed_; }

  private:
    /// Calls `accept` with every result of the batch, and recovers the accepted ones of instances that have none yet.
    void recover_from(const JournaledBatch& batch, const std::function<bool(const Result&)>& accept);
    Result pending(std::uint64_t index) const;

    Ranges indices_;
    Ranges wanted_;  // those of them that this run may search
    ReorderBuffer reorder_buffer_;
    JournalWriter* journal_ = nullptr;
    std::vector<bool> is_recovered_;  // by index; empty if there was no journal
    Checkpoints checkpoints_;
    std::optional<std::uint64_t> latest_;  // the index of `latest_checkpoint`
    std::uint64_t total_;
    std::uint64_t left_;
    std::uint64_t recovered_ = 0;
    std::uint64_t done_ = 0;
    bool progressed_ = false;
};

}  // namespace psearch::results
