// Where the results of `solve` go: through the ledger to the output, and to the journal beside it.
#pragma once

#include <optional>

#include "psearch/cluster/store.hpp"
#include "result_writer.hpp"

namespace psearch::cli {

class BatchOutput {
  public:
    /// Changes no file until `open`. Throws UsageError if the output cannot be had.
    BatchOutput(const Batch& batch, cluster::Store::Request request, Style style);

    void open();
    /// Writes what the ledger has been told since the last call.
    void flush();
    /// Once every instance has its result.
    void commit();

    cluster::Ledger& ledger() { return ledger_; }
    const cluster::Ledger& ledger() const { return ledger_; }
    /// Of the results whose turn has come.
    const Tally& tally() const { return tally_; }
    bool can_resume() const { return store_.has_value(); }

  private:
    void take(const Result& result, std::string_view moves);

    const Batch& batch_;
    cluster::Ledger ledger_;
    Tally tally_;
    std::optional<cluster::Store> store_;
    std::optional<cluster::OutputFile> file_;  // none for a shard, whose journal is its output
    std::optional<ResultWriter> writer_;
};

}  // namespace psearch::cli
