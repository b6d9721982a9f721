// OUTPUT.psearch-done: a small record that replaces the journal once all answers in OUTPUT are proved. It tells a
// later run that nothing is left to do, and that OUTPUT must not be replaced by something weaker.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "psearch/results/files/output_file.hpp"
#include "psearch/results/journal/records.hpp"

namespace psearch::results {

struct FinishedOutput {
    RunIdentity identity;
    bool json = false;
    bool moves = false;
    std::vector<std::uint64_t> counts;  // of the results, by status

    /// Nothing if there is no record, if it is damaged, or if the output was changed or removed since.
    static std::optional<FinishedOutput> read(const std::string& output);
    /// Call it once the output is in place, as the record holds its checksum.
    void write(const std::string& output) const;
    static void remove(const std::string& output);

    /// Whether the run has the same domain and input, so that replacing the output could lose answers to it.
    bool is_of_same_batch(const RunIdentity& run) const;
    /// Whether the output holds exactly the answers of the run, however that is divided into shards.
    bool answers(const RunIdentity& run) const;

    static void fields(auto& self, auto& archive) { archive(self.identity, self.json, self.moves, self.counts); }
};

/// Commits a complete output at `path`. Then writes `record` if its counts are all of proved results, and otherwise
/// removes the record of the output that was replaced.
void commit_with_record(OutputFile& output, const std::string& path, const FinishedOutput& record);

}  // namespace psearch::results
