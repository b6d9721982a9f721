#include "batch_output.hpp"

#include <filesystem>

namespace psearch::cli {
namespace {

/// So that the journal alone is enough to print the results.
Strings ids_of(const Batch& batch, const cluster::Ranges& indices) {
    Strings ids;
    if (batch.ids.bytes() == 0) return ids;
    for (const cluster::Range& range : indices) {
        for (std::uint64_t index = range.begin; index < range.end; ++index) ids.add(batch.ids[index]);
    }
    return ids;
}

}  // namespace

BatchOutput::BatchOutput(const Batch& batch, cluster::Store::Request request, Style style)
    : batch_(batch), ledger_(request.heading.indices(), [this](const Result& result, std::string_view moves) {
          take(result, moves);
      }) {
    const bool is_kept = !cluster::is_stream(request.output);
    if (is_kept) {
        if (std::filesystem::is_directory(request.output)) throw UsageError(request.output + " is a folder");
        request.heading.identity.input_hash = cluster::hash_of(batch);
        request.heading.ids = ids_of(batch, request.heading.indices());
        store_.emplace(request, ledger_);
    }
    // Under the lease the draft can have a fixed name, so those of killed runs do not pile up.
    if (!is_kept || !request.sharded) {
        writer_.emplace(file_.emplace(request.output, cluster::OutputFile::sole_draft), style,
                        request.heading.heuristics);
    }
}

void BatchOutput::open() {
    if (store_) store_->open();
}

void BatchOutput::take(const Result& result, std::string_view moves) {
    tally_.add(result.status);
    if (writer_) writer_->write(result, moves, result.index < batch_.ids.size() ? batch_.ids[result.index] : "");
}

void BatchOutput::flush() {
    if (store_) store_->check();
    ledger_.flush();
    if (writer_) writer_->flush();
}

void BatchOutput::commit() {
    if (store_) store_->check();
    if (file_) file_->commit();
    if (store_) store_->close(file_ && tally_.limited() == 0);
}

}  // namespace psearch::cli
