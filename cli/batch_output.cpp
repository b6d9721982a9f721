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

/// Gives `identity` the selection of the earlier run, if that includes its own and the two differ in nothing else.
void widen_to(const cluster::Identity& earlier, cluster::Identity& identity) {
    cluster::Identity widened = identity;
    widened.selection = earlier.selection;
    const bool is_part = cluster::intersection(earlier.selection, identity.selection) == identity.selection;
    if (is_part && widened.difference_from(earlier).empty()) identity = widened;
}

std::optional<cluster::Heading> heading_if_sound(const std::string& journal) try {
    return cluster::read_heading(journal);
} catch (const UsageError&) {
    return std::nullopt;  // the store says what is wrong with it
}

}  // namespace

BatchOutput::BatchOutput(const Batch& batch, cluster::Store::Request request, Style style)
    : batch_(batch), path_(request.output), style_{style.json, style.moves || style.json} {
    const std::vector<std::string> heuristics = request.heading.heuristics;
    if (cluster::is_stream(path_)) {
        make_ledger(request.heading.indices());
        writer_.emplace(file_.emplace(path_), style_, heuristics);
        return;
    }
    if (std::filesystem::is_directory(path_)) throw UsageError(path_ + " is a folder");

    cluster::Identity& identity = request.heading.identity;
    const cluster::Ranges selected = identity.selection;
    identity.input_hash = cluster::hash_of(batch);
    if (!request.restarts()) {
        const auto finished = cluster::FinishedOutput::read(path_);
        if (const auto unfinished = heading_if_sound(request.journal())) {
            widen_to(unfinished->identity, identity);
        } else if (finished && !request.sharded) {
            widen_to(finished->identity, identity);
        }
        has_all_answers_ = finished && finished->answers(identity);
        was_finished_ = has_all_answers_ && style_ == Style{finished->json, finished->moves} &&
                        cluster::journal_paths(path_).empty();
        if (was_finished_) {
            tally_ = Tally(finished->counts);
            make_ledger({});
            return;
        }
    }

    identity_ = identity;
    make_ledger(request.heading.indices());
    ledger_->search_only(selected);
    request.heading.ids = ids_of(batch, request.heading.indices());
    const bool is_shard = request.sharded;
    store_.emplace(std::move(request), *ledger_);
    // Under the lease the draft can have a fixed name, so those of killed runs do not pile up.
    if (!is_shard) writer_.emplace(file_.emplace(path_, cluster::OutputFile::sole_draft), style_, heuristics);
}

void BatchOutput::make_ledger(const cluster::Ranges& indices) {
    ledger_.emplace(indices, [this](const Result& result, std::string_view moves) { take(result, moves); });
}

void BatchOutput::open() {
    if (store_) store_->open();
}

void BatchOutput::take(const Result& result, std::string_view moves) {
    tally_.add(result);
    if (writer_) writer_->write(result, moves, result.index < batch_.ids.size() ? batch_.ids[result.index] : "");
}

void BatchOutput::flush() {
    if (store_) store_->check();
    ledger_->flush();
    if (writer_) writer_->flush();
}

void BatchOutput::write_finished() {
    if (store_ || !writer_) return;
    ledger_->release_finished();
    writer_->flush();
}

/// The journal goes last, so a crash at any point leaves the answers somewhere.
bool BatchOutput::commit() {
    if (!store_) return true;
    store_->check();
    const bool is_proved = tally_.is_all_proved();
    const bool would_lose_answers = file_ && has_all_answers_ && !is_proved;
    if (file_ && !would_lose_answers) {
        file_->commit();
        if (is_proved) {
            cluster::FinishedOutput{identity_, style_.json, style_.moves, tally_.counts()}.write(path_);
        } else {
            cluster::FinishedOutput::forget(path_);
        }
    }
    store_->close(file_ && is_proved);
    return !would_lose_answers;
}

}  // namespace psearch::cli
