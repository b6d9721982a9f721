// Appends records to a journal.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "psearch/results/journal/journal_reader.hpp"

namespace psearch::results {

/// All members but `sync` are for one thread.
class JournalWriter {
  public:
    /// Goes on after `contents`, as read from this file, or without those replaces the file. With `permissions`, the
    /// journal allows other users no more than those do.
    JournalWriter(std::string path, const JournalHeading& heading, const RunSettings& settings,
                  const std::optional<JournalContents>& contents, std::optional<unsigned> permissions = std::nullopt);

    /// Gives the place where the batch can be read after the next `flush`.
    FileRegion add(const ResultBatch& batch);
    void add(const Checkpoint& checkpoint);
    /// Writes what was added, which then survives the death of this process. Once checkpoints make up most of the
    /// file, it is rewritten with only the `live` ones.
    void flush(const Checkpoints& live);
    /// Waits until what was flushed is on disk, and so would survive a crash of the host.
    void sync() const;

  private:
    void compact(const Checkpoints& live);

    std::string path_;
    mutable std::mutex file_mutex_;  // `compact` replaces the file while `sync` may use it
    std::shared_ptr<const File> file_;
    std::string unwritten_;
    std::uint64_t written_ = 0;
    std::uint64_t checkpoint_bytes_ = 0;  // added since the last rewrite
};

}  // namespace psearch::results
