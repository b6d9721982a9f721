// What a journal records besides result batches. Each `fields` is a stored format (docs/command-line.md), and must
// not change.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "psearch/erasure/batch.hpp"
#include "psearch/results/order/ranges.hpp"

namespace psearch::results {

/// All that decides the proved answers of a run. Results may be mixed only where this is the same.
struct RunIdentity {
    std::string domain;  // with its options
    std::string build;   // of a plug-in
    Cost max_cost = infinite;
    std::uint64_t instances = 0;
    std::uint64_t input_hash = 0;
    Ranges selection;
    std::uint32_t shards = 1;

    /// The first difference in words, such as "other input"; empty if there is none.
    std::string difference_from(const RunIdentity& other) const;
    static void fields(auto& self, auto& archive) {
        archive(self.domain, self.build, self.max_cost, self.instances, self.input_hash, self.selection, self.shards);
    }
};

/// For `RunIdentity::input_hash`.
std::uint64_t hash_of_input(const Batch& batch);

/// The first record. With the names that it holds, results can be printed without the input or the plug-in.
struct JournalHeading {
    RunIdentity identity;
    std::uint32_t shard = 0;
    std::vector<std::string> heuristics;
    Strings ids;  // of the shard's instances, in order; none if the input has none

    /// The instances that this journal is for.
    Ranges indices() const { return part_of(identity.selection, shard, identity.shards); }
    static void fields(auto& self, auto& archive) { archive(self.identity, self.shard, self.heuristics, self.ids); }
};

/// The settings that may change when a run is resumed. Each run records its own, which apply to the results after them.
struct RunSettings {
    double time_limit = 0;
    std::uint64_t memory = 0;  // of a rank
    std::uint32_t ranks = 1;   // that one search could use
    std::string method;        // the algorithm and the heuristic
    bool moves = false;
    bool json = false;

    /// Whether a run with these settings keeps a result that was found with `earlier`. It searches again only where
    /// it needs the moves, or where another method or a higher limit might prove more.
    bool accepts(const Result& result, const RunSettings& earlier) const;
    static void fields(auto& self, auto& archive) {
        archive(self.time_limit, self.memory, self.ranks, self.method, self.moves, self.json);
    }
};

/// How far the search of one instance has come.
struct Checkpoint {
    std::uint64_t index = 0;
    Cost lower_bound = 0;
    std::string state;  // as `Listener::advanced` gave it

    static void fields(auto& self, auto& archive) { archive(self.index, self.lower_bound, self.state); }
};

/// The latest of each instance, by index.
using Checkpoints = std::map<std::uint64_t, Checkpoint>;

}  // namespace psearch::results
