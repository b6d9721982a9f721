// Where the results of `solve` go: through the ledger to the output, and to the journal beside it.
#pragma once

#include <optional>

#include "psearch/cluster/finished_output.hpp"
#include "psearch/cluster/store.hpp"
#include "result_writer.hpp"
#include "tally.hpp"

namespace psearch::cli {

class BatchOutput {
  public:
    /// Changes no file until `open`. Throws UsageError if the output cannot be had.
    ///
    /// If the request selects a part of the run that the output belongs to, the output and the journal stay those of
    /// the whole run, and only that part is searched.
    BatchOutput(const Batch& batch, cluster::Store::Request request, Style style);

    /// An upper bound on what the constructor and `open` allocate for the batch's ids.
    static std::size_t bytes_for_ids(const Batch& batch) { return 6 * batch.ids.bytes(); }

    /// Whether an earlier run left the output just as this one would. The ledger is then empty, and nothing is written.
    bool was_finished() const { return was_finished_; }

    void open();
    /// Writes what the ledger has been told since the last call.
    void flush();
    /// Once every instance has its result. False if the output is left as it was, because it holds proved answers that
    /// this run lacks.
    bool commit();
    /// After a stop or a fault. A stream has no journal, so it gets the results that wait behind unfinished instances.
    void write_finished();

    cluster::Ledger& ledger() { return *ledger_; }
    const cluster::Ledger& ledger() const { return *ledger_; }
    /// Of the results whose turn has come.
    const Tally& tally() const { return tally_; }
    bool can_resume() const { return store_.has_value(); }

  private:
    void take(const Result& result, std::string_view moves);
    /// Finds out what a finished output that is in the way means for this run.
    void respect(const cluster::FinishedOutput& finished, cluster::Store::Request& request);
    void make_ledger(const cluster::Ranges& indices);

    const Batch& batch_;
    std::string path_;
    Style style_;
    cluster::Identity identity_;
    bool holds_answers_to_batch_ = false;  // the output that is there now is finished, and of this domain and input
    bool was_finished_ = false;

    std::optional<cluster::Ledger> ledger_;
    Tally tally_;
    std::optional<cluster::Store> store_;
    std::optional<cluster::OutputFile> file_;  // none for a shard, whose journal is its output
    std::optional<ResultWriter> writer_;
};

}  // namespace psearch::cli
