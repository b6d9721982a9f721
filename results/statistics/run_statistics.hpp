// The file of --stats: a run's totals, and the work of each rank.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "psearch/solver/solver.hpp"

namespace psearch::results {

struct RankStatistics {
    std::string host;
    int threads = 0;
    Activity activity;  // of its solver, plus the time that it waited for instances and the bytes that it sent for them
    std::size_t peak_resident_bytes = 0;

    static void fields(auto& self, auto& archive) {
        auto& work = self.activity;
        archive(self.host, self.threads, self.peak_resident_bytes, work.expanded, work.generated,
                work.expanded_in_proof, work.stored, work.bytes_sent, work.peak_bytes, work.idle_seconds,
                work.table_seconds);
    }
};

/// Figures of the run as a whole, such as its number of instances, by name.
using RunTotals = std::vector<std::pair<std::string_view, std::uint64_t>>;

/// The file's text: one JSON object, with the sum of each figure over the ranks.
std::string statistics_json(const RunTotals& totals, double seconds, const std::vector<RankStatistics>& ranks);

/// Reads back what a report shows of each rank: the host, expansions, idle time, bytes sent and peak resident bytes.
/// Throws UsageError if the file cannot be read, or holds something else.
std::vector<RankStatistics> read_rank_statistics(const std::string& path);

}  // namespace psearch::results
