// The file in which a run records its results as they finish. docs/command-line.md describes the format.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/sequencer.hpp"
#include "psearch/erasure/puzzle.hpp"

namespace psearch::cluster {

/// All that decides the proved answers of a run. Results may be mixed only where this is the same.
struct Identity {
    std::string domain;  // with its options
    std::string build;
    Cost max_cost = infinite;
    std::uint64_t instances = 0;
    std::uint64_t input_hash = 0;
    Ranges selection;
    std::uint32_t shards = 1;

    /// In words, as "other input"; empty if there is none.
    std::string difference_from(const Identity& other) const;
    static void fields(auto& self, auto& archive) {
        archive(self.domain, self.build, self.max_cost, self.instances, self.input_hash, self.selection, self.shards);
    }
};

std::uint64_t hash_of(const Batch& batch);

struct Heading {
    Identity identity;
    std::uint32_t shard = 0;
    std::vector<std::string> heuristics;
    Strings ids;  // of the shard's instances, in order; none if the input has none

    Ranges indices() const { return part_of(identity.selection, shard, identity.shards); }
    static void fields(auto& self, auto& archive) { archive(self.identity, self.shard, self.heuristics, self.ids); }
};

/// One of the runs that wrote to a journal: how hard it tried, and what it was to print.
struct Attempt {
    double time_limit = 0;
    std::uint64_t memory = 0;  // of a rank
    std::uint32_t ranks = 1;   // that one search could use
    std::string method;        // the algorithm and the heuristic
    bool moves = false;
    bool json = false;

    /// Whether a result of an earlier attempt will do for this one.
    bool accepts(const Result& result, const Attempt& earlier) const;
    static void fields(auto& self, auto& archive) {
        archive(self.time_limit, self.memory, self.ranks, self.method, self.moves, self.json);
    }
};

using Checkpoints = std::map<std::uint64_t, Checkpoint>;

/// What a journal holds, up to its first record that is torn or damaged.
struct History {
    struct Entry {
        Shelf parcel;
        std::size_t attempt = 0;
    };

    Heading heading;
    std::vector<Attempt> attempts;
    std::vector<Entry> entries;
    Checkpoints checkpoints;
    std::uint64_t sound_bytes = 0;
    std::uint64_t checkpoint_bytes = 0;
};

/// Nothing if the file is missing or ends within its heading. Safe while a run writes to it. Throws UsageError if it
/// cannot be read or is no journal of this or an earlier release.
std::optional<History> read_journal(const std::string& path);
/// The same, but it reads no further than the heading.
std::optional<Heading> read_heading(const std::string& path);
/// Whether the file is empty or starts as a journal of any release does.
bool looks_like_journal(const std::string& path);

class Journal {
  public:
    /// Goes on after `history` if there is one, and otherwise replaces the file. It allows others no more than
    /// `permissions`, if those are given.
    Journal(std::string path, const Heading& heading, const Attempt& attempt, const std::optional<History>& history,
            std::optional<unsigned> permissions = std::nullopt);

    /// Its shelf can be read after the next `flush`.
    Shelf add(const Parcel& parcel);
    void add(const Checkpoint& checkpoint);
    /// Hands what was added to the system, where it outlives this process. Once replaced checkpoints make up most of
    /// the file, it is rewritten with only the `live` ones.
    void flush(const Checkpoints& live);
    /// Waits until what was flushed would also outlive this host. May be called from another thread.
    void sync() const;

  private:
    void compact(const Checkpoints& live);

    std::string path_;
    mutable std::mutex replacing_;
    std::shared_ptr<const File> file_;
    std::string unwritten_;
    std::uint64_t written_ = 0;
    std::uint64_t checkpoint_bytes_ = 0;  // added since the last rewrite
};

}  // namespace psearch::cluster
