#include "psearch/results/journal/journal_writer.hpp"

#include <fcntl.h>

#include <filesystem>

#include "psearch/results/files/output_file.hpp"
#include "psearch/results/journal/framing.hpp"

namespace psearch::results {

JournalWriter::JournalWriter(std::string path, const JournalHeading& heading, const RunSettings& settings,
                             const std::optional<JournalContents>& contents, std::optional<unsigned> permissions)
    : path_(std::move(path)) {
    if (!contents) std::filesystem::remove(path_);  // whoever reads the old one keeps it whole
    if (permissions) permissions = (*permissions & permissions_of(path_).value_or(0666)) | 0600U;
    file_ = std::make_shared<File>(path_, O_RDWR | O_CREAT | O_APPEND, permissions);
    if (contents) {
        written_ = contents->sound_bytes;
        checkpoint_bytes_ = contents->checkpoint_bytes;
        file_->truncate(written_);
    } else {
        unwritten_ = journal_first_line;
        append_record(unwritten_, RecordKind::heading, serialize(heading));
    }
    append_record(unwritten_, RecordKind::run_settings, serialize(settings));
    file_->write(unwritten_);
    written_ += std::exchange(unwritten_, {}).size();
}

FileRegion JournalWriter::add(const ResultBatch& batch) {
    append_record(unwritten_, RecordKind::results, batch.bytes);
    return {file_, written_ + unwritten_.size() - batch.bytes.size(), batch.bytes.size()};
}

void JournalWriter::add(const Checkpoint& checkpoint) {
    const std::string payload = serialize(checkpoint);
    append_record(unwritten_, RecordKind::checkpoint, payload);
    checkpoint_bytes_ += sizeof(RecordHeader) + payload.size();
}

void JournalWriter::flush(const Checkpoints& live) {
    constexpr std::uint64_t not_worth_rewriting = 1 << 20;
    file_->write(unwritten_);
    written_ += unwritten_.size();
    unwritten_.clear();
    if (checkpoint_bytes_ > std::max(not_worth_rewriting, written_ / 2)) compact(live);
}

void JournalWriter::compact(const Checkpoints& live) {
    constexpr std::size_t piece = 1 << 20;
    OutputFile shorter(path_, OutputFile::sole_draft);
    std::string bytes(journal_first_line);
    for (RecordScanner records(*file_); records.next();) {
        if (records.kind() != RecordKind::checkpoint) append_record(bytes, records.kind(), records.payload());
        if (bytes.size() > piece) shorter.write(std::exchange(bytes, {}));
    }
    for (const auto& [index, checkpoint] : live) append_record(bytes, RecordKind::checkpoint, serialize(checkpoint));
    shorter.write(bytes);
    shorter.commit();

    const std::lock_guard lock(file_mutex_);
    file_ = std::make_shared<File>(path_, O_RDWR | O_APPEND);
    written_ = file_->size();
    checkpoint_bytes_ = 0;
}

void JournalWriter::sync() const {
    std::unique_lock lock(file_mutex_);
    const std::shared_ptr<const File> file = file_;
    lock.unlock();
    file->sync();
}

}  // namespace psearch::results
