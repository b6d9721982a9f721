// The results of a run so far, from its journal or those of its shards: `psearch results`.
#pragma once

#include <optional>
#include <string>

#include "psearch/results/formats/output_format.hpp"
#include "psearch/results/statistics/status_counts.hpp"

namespace psearch::results {

struct JoinRequest {
    std::string run;             // the `OutputRequest::path` of the run
    std::string output{};        // stdout by default; may be `run`, to put the joined shards in its place
    std::optional<bool> json{};  // by default as the run, or its first shard, was asked
    bool moves = false;          // in text, even if the run was not asked to print them
};

enum class JoinEnd {
    written,
    copied,               // there is no journal, so the run's finished output was copied as it is
    still_pending,        // `output` is `run`, and was not replaced because some results are pending
    earlier_output_kept,  // likewise, because it is fully proved and the journals are not
};

/// After `JoinEnd::copied`, all but `end` is empty.
struct JoinSummary {
    JoinEnd end = JoinEnd::written;
    StatusCounts counts{};
    OutputFormat format{};
    std::uint64_t lacking_moves = 0;  // solutions whose moves the format would show, but the run did not keep
    std::string first_journal{};
    std::string journal_in_other_format{};  // than the first; empty if all were asked alike
};

/// Writes a line for every instance of the run, with `pending` for the unfinished ones. Needs neither the input nor the
/// domain, and does not disturb a live run. Throws UsageError if the journals are damaged or of different runs.
JoinSummary join_journals(const JoinRequest& request);

}  // namespace psearch::results
