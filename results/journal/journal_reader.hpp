// Reads a journal: the append-only file in which a run records its results as they finish.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "psearch/results/journal/records.hpp"
#include "psearch/results/order/reorder_buffer.hpp"

namespace psearch::results {

/// A result batch that stays in the file until it is needed.
struct JournaledBatch {
    FileRegion region;
    std::size_t run = 0;  // a place in JournalContents::runs
};

/// What a journal holds, up to its first record that is cut short or damaged.
struct JournalContents {
    JournalHeading heading;
    std::vector<RunSettings> runs;        // those that wrote to it, the oldest first
    std::vector<JournaledBatch> batches;  // likewise
    Checkpoints checkpoints;
    std::uint64_t sound_bytes = 0;       // where a resumed run writes on
    std::uint64_t checkpoint_bytes = 0;  // replaced checkpoints included
};

/// Nothing if the file is missing or ends within its heading. Safe while a run writes to it. Throws UsageError if it
/// cannot be read or is no journal of this or an earlier release.
std::optional<JournalContents> read_journal(const std::string& path);
/// The same, but it reads no further than the heading.
std::optional<JournalHeading> read_heading(const std::string& path);
/// Whether the file is empty or starts as a journal of any release does.
bool looks_like_journal(const std::string& path);

}  // namespace psearch::results
