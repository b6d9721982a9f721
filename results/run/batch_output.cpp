#include "psearch/results/run/batch_output.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace psearch::results {
namespace {

JournalRequest describe_run(const Puzzle& puzzle, const Batch& batch, const Settings& settings,
                            const OutputRequest& request, SearchCapacity capacity) {
    const ShardChoice shard = request.shard.value_or(ShardChoice{});
    if (shard.number >= shard.count) {
        throw UsageError(fmt::format("there is no shard {} of {}; they count from 0", shard.number, shard.count));
    }
    const RunIdentity identity{.domain = spell(puzzle),
                               .build = puzzle.build,
                               .max_cost = settings.max_cost.value_or(puzzle.default_max_cost()),
                               .instances = batch.size(),
                               .selection = select_instances(request.only, batch.size()),
                               .shards = shard.count};
    return {.output = request.path,
            .sharded = request.shard.has_value(),
            .restart = request.restart,
            .is_requeued = request.is_requeued,
            .heading = {identity, shard.number, puzzle.description().heuristics, {}},
            .settings = {.time_limit = settings.time_limit,
                         .memory = capacity.memory,
                         .ranks = capacity.ranks,
                         .method = fmt::format("{} {}", name_of(settings.algorithm), settings.heuristic),
                         .moves = request.format.has_moves(),
                         .json = request.format.json}};
}

Strings ids_of(const Batch& batch, const Ranges& indices) {
    Strings ids;
    if (batch.ids.bytes() == 0) return ids;
    for (const Range& range : indices) {
        for (std::uint64_t index = range.begin; index < range.end; ++index) ids.add(batch.ids[index]);
    }
    return ids;
}

/// If `identity` selects a part of the earlier run and is otherwise the same, it gets that run's whole selection.
void widen_to(const RunIdentity& earlier, RunIdentity& identity) {
    RunIdentity alike = identity;
    alike.selection = earlier.selection;
    alike.shards = earlier.shards;
    if (includes(earlier.selection, identity.selection) && alike.difference_from(earlier).empty()) {
        identity.selection = earlier.selection;
    }
}

// The next two leave it to LockedJournal to say what is wrong with a journal that cannot be read.

std::optional<JournalHeading> heading_if_sound(const std::string& journal) try {
    return read_heading(journal);
} catch (const UsageError&) {
    return std::nullopt;
}

bool was_last_run_in(OutputFormat format, const std::string& journal) try {
    const std::optional<JournalContents> contents = read_journal(journal);
    return contents && !contents->runs.empty() &&
           format == OutputFormat{contents->runs.back().json, contents->runs.back().moves};
} catch (const UsageError&) {
    return true;
}

}  // namespace

RunTotals totals_of(const RunSummary& run) {
    RunTotals totals{{"instances", run.instances}, {"finished", run.finished}, {"resumed", run.resumed}};
    if (run.finished < run.instances) return totals;
    for (std::size_t i = 0; i < status_names.size(); ++i) {
        const auto status = static_cast<Status>(i);
        if (status != Status::pending) totals.emplace_back(name_of(status), run.counts[status]);
    }
    return totals;
}

BatchOutput::BatchOutput(const Puzzle& puzzle, const Batch& batch, const Settings& settings,
                         const OutputRequest& request, SearchCapacity capacity)
    : batch_(batch), path_(request.path), format_{request.format.json, request.format.has_moves()} {
    JournalRequest journal = describe_run(puzzle, batch, settings, request, capacity);
    if (is_stream(path_)) {
        start_tracker(journal.heading.indices());
        file_.emplace(path_);
    } else {
        open_journal(std::move(journal));
    }
    if (file_) writer_.emplace(*file_, format_, puzzle.description().heuristics);
}

void BatchOutput::open_journal(JournalRequest request) {
    if (std::filesystem::is_directory(path_)) throw UsageError(path_ + " is a folder");

    RunIdentity& identity = request.heading.identity;
    const Ranges selected = identity.selection;
    identity.input_hash = hash_of_input(batch_);
    if (!request.restarts()) {
        if (const auto unfinished = heading_if_sound(request.path())) widen_to(unfinished->identity, identity);
        if (const auto finished = FinishedOutput::read(path_)) compare_with(*finished, request);
    }
    if (was_finished_) return start_tracker({});

    identity_ = identity;
    start_tracker(request.heading.indices());
    tracker_->search_only(selected);
    request.heading.ids = ids_of(batch_, request.heading.indices());
    const bool is_shard = request.sharded;
    const RunSettings settings = request.settings;
    journal_.emplace(std::move(request), [&](const JournalContents& earlier) { tracker_->recover(earlier, settings); });
    if (!is_shard) file_.emplace(path_, OutputFile::sole_draft);
    tracker_->record_in(journal_->open());  // last, as it is the first step to change what earlier runs left
}

/// Finds out what a finished output at the path means for this run. If the request selects a part of that output's run,
/// its identity is widened to the whole.
void BatchOutput::compare_with(const FinishedOutput& finished, JournalRequest& request) {
    RunIdentity& identity = request.heading.identity;
    has_proved_output_ = finished.is_of_same_batch(identity);
    if (!has_proved_output_) return;
    widen_to(finished.identity, identity);
    if (!includes(identity.selection, finished.identity.selection)) {
        throw UsageError(
            path_ + " has proved answers that --only leaves out; name another output, or discard them with --restart");
    }
    // The output may be finished and still have a journal of the same format beside it: a shard keeps its journal, and
    // a run can be killed just before removing its own. This run then resumes that journal, and so tidies it up.
    was_finished_ = finished.answers(identity) && format_ == OutputFormat{finished.json, finished.moves} &&
                    !was_last_run_in(format_, request.path());
    if (was_finished_) counts_ = StatusCounts(finished.counts);
}

void BatchOutput::start_tracker(const Ranges& indices) {
    tracker_.emplace(indices, [this](const Result& result, std::string_view moves) { write(result, moves); });
}

void BatchOutput::write(const Result& result, std::string_view moves) {
    counts_.add(result);
    if (writer_) writer_->write(result, moves, result.index < batch_.ids.size() ? batch_.ids[result.index] : "");
}

void BatchOutput::flush() {
    if (journal_) journal_->check();
    tracker_->flush();
    if (writer_) writer_->flush();
}

void BatchOutput::write_finished() {
    if (journal_ || !writer_) return;
    tracker_->release_finished();
    writer_->flush();
}

RunSummary BatchOutput::close() {
    if (was_finished_) return {RunEnd::already_finished, counts_.total(), counts_.total(), counts_.total(), counts_};
    flush();
    RunEnd end = tracker_->left() == 0 ? RunEnd::selection_complete : RunEnd::stopped;
    if (tracker_->done() == tracker_->total()) {
        end = commit();
    } else {
        write_finished();
    }
    return {end, tracker_->total(), tracker_->done(), tracker_->recovered(), counts_};
}

/// The journal goes last, so a crash at any point leaves the answers somewhere.
RunEnd BatchOutput::commit() {
    if (!journal_) return RunEnd::complete;
    const bool would_lose_answers = file_ && has_proved_output_ && !counts_.is_all_proved();
    if (file_ && !would_lose_answers) {
        commit_with_record(*file_, path_, {identity_, format_.json, format_.moves, counts_.by_status()});
    }
    if (file_ && counts_.is_all_proved()) {
        journal_->remove();
    } else {
        journal_->sync();
    }
    return would_lose_answers ? RunEnd::earlier_output_kept : RunEnd::complete;
}

}  // namespace psearch::results
