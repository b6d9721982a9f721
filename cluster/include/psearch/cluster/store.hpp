// The files that stand beside an output while its run is unfinished.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "psearch/cluster/lease.hpp"
#include "psearch/cluster/ledger.hpp"

namespace psearch::cluster {

std::string journal_path(const std::string& output);
/// A shard writes only a journal, which stays when it is complete.
std::string shard_path(const std::string& output, std::uint32_t shard, std::uint32_t shards);
/// Those that exist, sorted by name.
std::vector<std::string> shard_paths(const std::string& output);

/// The journal and the shards that exist.
std::vector<std::string> journal_paths(const std::string& output);

/// A run's hold on its journal.
class Store {
  public:
    struct Request {
        std::string output;
        bool sharded = false;
        bool restart = false;
        Heading heading;
        Attempt attempt;
        bool is_requeued = false;  // then `restart` has had its effect already

        bool restarts() const { return restart && !is_requeued; }
        std::string journal() const;
    };

    /// Takes the lease and reads the journal into the ledger, but changes nothing. Throws UsageError if the journal,
    /// or one beside it, belongs to another run: live or, unless it restarts, dead.
    Store(Request request, Ledger& ledger);

    /// Starts to write, and to keep the lease and the journal fresh on disk.
    void open();
    /// Throws what has gone wrong with that, or if the lease is lost.
    void check();
    /// Removes the journal if the output has all that it held, and otherwise waits until it is on disk.
    void close(bool is_superfluous);

  private:
    /// The journals of this output that divide the work in another way.
    std::vector<std::string> rivals() const;
    void check_siblings() const;
    void keep_fresh(const std::stop_token& stop);

    Request request_;
    Ledger& ledger_;
    std::string path_;
    Lease lease_;
    std::optional<History> history_;
    std::optional<Journal> journal_;

    std::mutex mutex_;
    std::exception_ptr fault_;
    std::jthread keeper_;  // a slow disk must not hold up the dealing
};

}  // namespace psearch::cluster
