// The small record beside an output whose answers are all proved. By it the same command knows that nothing is left to
// do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/journal.hpp"

namespace psearch::cluster {

struct FinishedOutput {
    Identity identity;
    bool json = false;
    bool moves = false;
    std::vector<std::uint64_t> counts;  // of the results, by status

    /// Nothing if there is no record, if it is damaged, or if the output was changed or removed since.
    static std::optional<FinishedOutput> read(const std::string& output);
    /// Call it once the output is in place.
    void write(const std::string& output) const;
    static void forget(const std::string& output);

    /// Whether such a run has the same domain and input, so that replacing the output could lose answers to it.
    bool is_of_same_batch(const Identity& run) const;
    /// Whether it holds just the answers of such a run, however that is divided into shards.
    bool answers(const Identity& run) const;

    static void fields(auto& self, auto& archive) { archive(self.identity, self.json, self.moves, self.counts); }
};

}  // namespace psearch::cluster
