#include "psearch/results/journal/journal_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "psearch/results/journal/framing.hpp"

namespace psearch::results {
namespace {

/// Refuses a heading whose numbers would make readers index out of bounds or allocate without limit.
JournalHeading checked(JournalHeading heading) {
    constexpr std::uint64_t most_instances = std::uint64_t{1} << 34U;
    const RunIdentity& identity = heading.identity;
    if (identity.instances > most_instances || heading.shard >= identity.shards ||
        identity.selection != merged(identity.selection) ||
        (!identity.selection.empty() && identity.selection.back().end > identity.instances)) {
        throw Malformed();
    }
    return heading;
}

std::optional<JournalContents> read_records(const std::shared_ptr<const File>& file, bool only_heading) {
    RecordScanner records(*file);
    if (!records.next() && !records.damaged()) return std::nullopt;
    if (records.damaged() || records.kind() != RecordKind::heading) throw Malformed();

    JournalContents contents;
    contents.heading = checked(deserialize<JournalHeading>(records.payload()));
    while (!only_heading && records.next()) {
        const std::size_t size = records.payload().size();
        if (records.kind() == RecordKind::run_settings) {
            contents.runs.push_back(deserialize<RunSettings>(records.payload()));
        } else if (records.kind() == RecordKind::results && !contents.runs.empty()) {
            contents.batches.push_back({{file, records.end() - size, size}, contents.runs.size() - 1});
        } else if (records.kind() == RecordKind::checkpoint) {
            const auto checkpoint = deserialize<Checkpoint>(records.payload());
            contents.checkpoints[checkpoint.index] = checkpoint;
            contents.checkpoint_bytes += sizeof(RecordHeader) + size;
        } else {
            throw Malformed();
        }
    }
    contents.sound_bytes = records.end();
    return contents;
}

std::optional<JournalContents> read_file(const std::string& path, bool only_heading) try {
    if (!std::filesystem::exists(path)) return std::nullopt;
    const auto file = std::make_shared<const File>(path, O_RDONLY);
    const std::string start = file->read(0, journal_first_line.size());
    if (journal_first_line.starts_with(start)) return read_records(file, only_heading);
    throw UsageError(path +
                     (start.starts_with(journal_prefix) ? " is of a later release of psearch" : " is no journal"));
} catch (const Malformed&) {
    throw UsageError(path + " is damaged");
} catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;  // its run has just finished
    throw UsageError(fmt::format("cannot read {}: {}", path, error.code().message()));
}

}  // namespace

std::optional<JournalContents> read_journal(const std::string& path) { return read_file(path, false); }

std::optional<JournalHeading> read_heading(const std::string& path) {
    std::optional<JournalContents> contents = read_file(path, true);
    if (!contents) return std::nullopt;
    return std::move(contents->heading);
}

bool looks_like_journal(const std::string& path) try {
    return std::filesystem::is_regular_file(path) &&
           journal_prefix.starts_with(File(path, O_RDONLY).read(0, journal_prefix.size()));
} catch (const std::system_error&) {
    return false;
}

}  // namespace psearch::results
