#include "psearch/results/run/join.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "psearch/results/files/input.hpp"
#include "psearch/results/formats/result_writer.hpp"
#include "psearch/results/journal/finished_output.hpp"
#include "psearch/results/journal/journal_paths.hpp"
#include "psearch/results/run/batch_tracker.hpp"

namespace psearch::results {
namespace {

/// Only the path is kept, as a job array may have more journals than a process can hold open.
struct ShardJournal {
    std::string path;
    std::uint32_t shard = 0;
};

void require_same_run(const std::string& first_path, const RunIdentity& first, const std::string& other_path,
                      const RunIdentity& other) {
    const std::string difference = other.difference_from(first);
    if (difference.empty()) return;
    throw UsageError(fmt::format("{} and {} are of different runs: the second has {}; remove the older one", first_path,
                                 other_path, difference));
}

/// Leaves out the journals that have no heading yet. Throws UsageError unless all are of one run.
std::vector<ShardJournal> sort_by_shard(const std::vector<std::string>& paths) {
    std::vector<ShardJournal> journals;
    RunIdentity identity;
    for (const std::string& path : paths) {
        const std::optional<JournalHeading> heading = read_heading(path);
        if (!heading) continue;
        if (journals.empty()) identity = heading->identity;
        journals.push_back({path, heading->shard});
        require_same_run(journals.front().path, identity, path, heading->identity);
    }
    std::sort(journals.begin(), journals.end(), [](auto& a, auto& b) { return a.shard < b.shard; });
    return journals;
}

OutputFormat format_for(const JoinRequest& request, const JournalContents& contents) {
    const RunSettings asked = contents.runs.empty() ? RunSettings{} : contents.runs.back();
    return {request.json.value_or(asked.json), request.moves || (asked.moves && !asked.json)};
}

/// Goes through the shards in order, with one journal open at a time. A shard without a journal is all pending.
JoinSummary write_joined(const JoinRequest& request, const std::vector<ShardJournal>& journals,
                         const JournalContents& first, const OutputFile& output) {
    const RunIdentity& identity = first.heading.identity;
    JoinSummary summary{.format = format_for(request, first), .first_journal = journals.front().path};
    ResultWriter writer(output, summary.format, first.heading.heuristics);

    auto journal = journals.begin();
    for (std::uint32_t shard = 0; shard < identity.shards; ++shard) {
        Strings ids;
        std::size_t next_id = 0;
        BatchTracker tracker(
            part_of(identity.selection, shard, identity.shards), [&](const Result& result, std::string_view moves) {
                const bool lacks_moves = result.status == Status::solved && result.cost > 0 && moves.empty();
                if (lacks_moves && summary.format.has_moves()) ++summary.lacking_moves;
                summary.counts.add(result);
                writer.write(result, moves, next_id < ids.size() ? ids[next_id++] : "");
            });
        for (; journal != journals.end() && journal->shard == shard; ++journal) {
            std::optional<JournalContents> contents = journal == journals.begin() ? first : read_journal(journal->path);
            if (!contents) continue;
            // The shard may have been restarted since its heading was read.
            require_same_run(summary.first_journal, identity, journal->path, contents->heading.identity);
            if (format_for(request, *contents) != summary.format) summary.journal_in_other_format = journal->path;
            tracker.recover(*contents, std::nullopt);
            ids = std::move(contents->heading.ids);
        }
        tracker.release_all();
    }
    writer.flush();
    return summary;
}

JoinEnd replace_output_of_run(const std::string& run, const RunIdentity& identity, const JoinSummary& joined,
                              OutputFile& output) {
    if (joined.counts[Status::pending] > 0) return JoinEnd::still_pending;
    if (!joined.counts.is_all_proved()) {
        const std::optional<FinishedOutput> earlier = FinishedOutput::read(run);
        if (earlier && earlier->is_of_same_batch(identity)) return JoinEnd::earlier_output_kept;
    }
    const bool has_all_moves = joined.format.has_moves() && joined.lacking_moves == 0;
    commit_with_record(output, run, {identity, joined.format.json, has_all_moves, joined.counts.by_status()});
    return JoinEnd::written;
}

void copy_finished_output(const JoinRequest& request, const OutputFile& output) {
    constexpr std::size_t piece = 1 << 20;
    const std::string& run = request.run;
    if (!std::filesystem::is_regular_file(run)) {
        throw UsageError(fmt::format("there is no {}, and no journal or shard of a run that writes it", run));
    }
    const File file = open_input(run);
    if (file.size() > 0 && looks_like_journal(run)) {
        const std::size_t end = run.ends_with(".journal") ? run.rfind('.') : run.rfind(".shard-");
        throw UsageError(fmt::format("{} is a journal; name the output of its run, as in 'psearch results {}'", run,
                                     end == std::string::npos ? "OUTPUT" : run.substr(0, end)));
    }
    if (request.json && file.size() > 0 && *request.json != (file.read(0, 1) == "{")) {
        throw UsageError(fmt::format("{} is finished, and so can be printed only in the format that it has", run));
    }
    for (std::uint64_t offset = 0; offset < file.size(); offset += piece) output.write(file.read(offset, piece));
}

}  // namespace

JoinSummary join_journals(const JoinRequest& request) try {
    const std::vector<std::string> paths = journal_paths(request.run);
    if (!paths.empty()) refuse_overwriting(request.output, paths);
    const std::vector<ShardJournal> journals = sort_by_shard(paths);
    OutputFile output(request.output);

    const std::optional<JournalContents> first = journals.empty() ? std::nullopt : read_journal(journals.front().path);
    if (!first) {
        copy_finished_output(request, output);
        output.commit();
        return {.end = JoinEnd::copied};
    }

    JoinSummary summary = write_joined(request, journals, *first, output);
    if (!is_stream(request.output) && is_same_output(request.output, request.run)) {
        summary.end = replace_output_of_run(request.run, first->heading.identity, summary, output);
    } else {
        output.commit();
    }
    return summary;
} catch (const Malformed&) {
    throw UsageError("the journal of " + request.run + " is damaged");
}

}  // namespace psearch::results
