// The output of one run of a batch, with the journal that lets the run be resumed. `solve_to_file` and `psearch solve`
// differ only in who does the searching; what is kept, searched again or replaced is decided here.
#pragma once

#include <optional>
#include <string>

#include "psearch/erasure/puzzle.hpp"
#include "psearch/results/formats/result_writer.hpp"
#include "psearch/results/journal/finished_output.hpp"
#include "psearch/results/journal/locked_journal.hpp"
#include "psearch/results/run/batch_tracker.hpp"
#include "psearch/results/statistics/run_statistics.hpp"
#include "psearch/results/statistics/status_counts.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch::results {

/// One of `count` consecutive parts of a batch, for a job array.
struct ShardChoice {
    std::uint32_t number = 0;  // from 0
    std::uint32_t count = 1;
};

/// Where the results go, and of which instances.
struct OutputRequest {
    std::string path;  // a stream (see `is_stream`) gets no journal
    OutputFormat format{};
    /// If these are a part of the run that the output belongs to, only they are searched, and the output and the
    /// journal stay those of the whole run.
    std::optional<Ranges> only{};
    std::optional<ShardChoice> shard{};  // a shard writes only its journal; see `join_journals`
    bool restart = false;                // discard what an earlier run left
    bool is_requeued = false;            // by the scheduler, so `restart` has had its effect already
};

/// What one search can use. A result of `out_of_memory` is retried only by a run that has more.
struct SearchCapacity {
    std::uint64_t memory = 0;  // of a rank
    std::uint32_t ranks = 1;
};

enum class RunEnd {
    complete,             // every instance has a result, proved or not, and the output is written
    already_finished,     // an earlier run left the output just as this one would have
    earlier_output_kept,  // complete but not all proved, so a fully proved output of the same batch was not replaced
    selection_complete,   // the instances of `only` have results, but others of their run are pending
    stopped,              // by `Settings::stop`
};

struct RunSummary {
    RunEnd end = RunEnd::stopped;
    std::uint64_t instances = 0;
    std::uint64_t finished = 0;
    std::uint64_t resumed = 0;  // of the finished, those that an earlier run found
    /// Covers all instances only if all are finished. Otherwise it may lack those behind the first unfinished one.
    StatusCounts counts;
};

/// For `statistics_json`.
RunTotals totals_of(const RunSummary& run);

/// Search the `work_items` of `tracker`, add what is found to it, call `flush` now and then, and at last `close`.
class BatchOutput {
  public:
    /// Opens the output and recovers what earlier runs have finished. Throws UsageError, and changes no file, if the
    /// output cannot be written or belongs to another run.
    BatchOutput(const Puzzle& puzzle, const Batch& batch, const Settings& settings, const OutputRequest& request,
                SearchCapacity capacity);

    /// An upper bound on what the constructor allocates to copy the batch's ids into a journal.
    static std::size_t bytes_for_ids(const Batch& batch) { return 6 * batch.ids.bytes(); }

    BatchTracker& tracker() { return *tracker_; }
    bool can_resume() const { return journal_.has_value(); }

    /// Writes what was added to `tracker` since the last call.
    void flush();
    /// Puts the output in place if every instance has a result, and otherwise does `write_finished`.
    RunSummary close();
    /// For a run that ends early. A stream has no journal to keep the results that wait behind unfinished instances,
    /// so it gets them now, with `pending` in the gaps.
    void write_finished();

  private:
    void open_journal(JournalRequest request);
    /// Sets `has_proved_output_` and `was_finished_`. Throws UsageError if the run would drop proved answers.
    void compare_with(const FinishedOutput& finished, JournalRequest& request);
    void start_tracker(const Ranges& indices);
    void write(const Result& result, std::string_view moves);
    RunEnd commit();

    const Batch& batch_;
    std::string path_;
    OutputFormat format_;
    RunIdentity identity_;
    bool has_proved_output_ = false;  // the file at `path_` is a finished output of this domain and input
    bool was_finished_ = false;       // and is just what this run would write

    std::optional<BatchTracker> tracker_;
    StatusCounts counts_;
    std::optional<LockedJournal> journal_;  // none for a stream
    std::optional<OutputFile> file_;        // none for a shard
    std::optional<ResultWriter> writer_;
};

}  // namespace psearch::results
