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

/// Gives `identity` the selection of the earlier run, if that includes its own and the two are of one search.
void widen_to(const cluster::Identity& earlier, cluster::Identity& identity) {
    cluster::Identity alike = identity;
    alike.selection = earlier.selection;
    alike.shards = earlier.shards;
    if (cluster::includes(earlier.selection, identity.selection) && alike.difference_from(earlier).empty()) {
        identity.selection = earlier.selection;
    }
}

// In these two, what is wrong with a journal is left for the store to say.

std::optional<cluster::Heading> heading_if_sound(const std::string& journal) try {
    return cluster::read_heading(journal);
} catch (const UsageError&) {
    return std::nullopt;
}

bool was_last_run_in(Style style, const std::string& journal) try {
    const std::optional<cluster::History> history = cluster::read_journal(journal);
    return history && !history->attempts.empty() &&
           style == Style{history->attempts.back().json, history->attempts.back().moves};
} catch (const UsageError&) {
    return true;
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
        if (const auto unfinished = heading_if_sound(request.journal())) widen_to(unfinished->identity, identity);
        if (const auto finished = cluster::FinishedOutput::read(path_)) respect(*finished, request);
    }
    if (was_finished_) {
        make_ledger({});
        return;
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

void BatchOutput::respect(const cluster::FinishedOutput& finished, cluster::Store::Request& request) {
    cluster::Identity& identity = request.heading.identity;
    holds_answers_to_batch_ = finished.is_of_same_batch(identity);
    if (!holds_answers_to_batch_) return;
    widen_to(finished.identity, identity);
    if (!cluster::includes(identity.selection, finished.identity.selection)) {
        throw UsageError(
            path_ + " has proved answers that --only leaves out; name another output, or discard them with --restart");
    }
    // A journal in this style is of a run that was killed just before it would have removed it, or is a shard.
    was_finished_ = finished.answers(identity) && style_ == Style{finished.json, finished.moves} &&
                    !was_last_run_in(style_, request.journal());
    if (was_finished_) tally_ = Tally(finished.counts);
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
    const bool would_lose_answers = file_ && holds_answers_to_batch_ && !is_proved;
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
