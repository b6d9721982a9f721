// One rank's solver: its threads, memory, tables and goal perimeter, and a queue of instances.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "psearch/erasure/batch.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "psearch/parallel/exchange.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch {

/// Instances [begin, end) of a batch, whose results are numbered from `first_index`.
struct Chunk {
    std::shared_ptr<const Batch> batch;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint64_t first_index = 0;
    std::string checkpoint;  // where the search of the first instance goes on from; empty to start afresh

    std::size_t size() const { return end - begin; }
    void pop_front() {
        ++begin;
        ++first_index;
        checkpoint.clear();
    }
};

/// Called from the solver's threads, several at once.
class Listener {
  public:
    virtual ~Listener() = default;

    /// Within some 20 ms of finishing, in any order.
    virtual void finished(Results results) = 0;
    /// From a long search: after its first tenth of a second, about every second, when it is stopped, and
    /// before a result that hit a limit.
    /// A later checkpoint replaces an earlier one. It suits any settings with the same `max_cost`, and any ranks.
    virtual void advanced(std::uint64_t /*index*/, Cost /*lower_bound*/, const std::string& /*checkpoint*/) {}
};

/// The part of a checkpoint that changes only when the search has got further, without its counts and time.
std::string_view progress_in(std::string_view checkpoint);

struct Activity {
    std::uint64_t queued = 0;    // instances submitted and not begun
    std::uint64_t running = 0;   // begun and not finished
    std::uint64_t expanded = 0;  // by this rank, as is all below
    std::uint64_t generated = 0;
    std::uint64_t expanded_in_proof = 0;  // in the layers and iterations that long searches completed
    std::uint64_t stored = 0;             // the most states that a visited table held
    std::uint64_t bytes_sent = 0;         // by searches that spanned ranks
    std::size_t peak_bytes = 0;           // of searches and tables
    double idle_seconds = 0;              // waiting for other ranks during such searches
    double table_seconds = 0;             // building and loading
};

enum class ExploreOutcome : std::uint8_t { complete, stopped, out_of_memory };

class Solver {
  public:
    using LayerReport = std::function<void(Cost depth, std::uint64_t states)>;

    /// Throws UsageError, with the reason, for settings that the domain cannot support. Starts no thread.
    Solver(const Puzzle& puzzle, Settings settings);
    ~Solver();

    /// Works, on the calling thread and up to `threads - 1` more, until the queue is closed and finished, or until
    /// `Settings::stop` or `interrupt`. What a domain or the listener throws comes out of here. May be called again.
    void run(Listener& listener);

    // These six may be called from any thread, before or during `run`.
    void submit(Chunk chunk);
    void close();
    /// How many more instances this rank can expect beyond those submitted; it decides which tables pay.
    void foresee(std::uint64_t instances);
    /// Takes back up to `most` of the instances not begun, the last submitted first.
    std::vector<Chunk> reclaim(std::uint64_t most);
    /// Makes `run` return within milliseconds, or after a table build. Searches under way go back to the queue with
    /// their checkpoints, from where `reclaim` takes them. A best-first search keeps only its lower bound.
    void interrupt();
    Activity activity() const;

    // In the next two, every rank of the exchange makes the same calls in the same order, outside `run` and always
    // with the same exchange, which serves nothing else. All ranks return the same, or all throw.

    /// One search over all ranks for the chunk's first instance. Only rank 0's checkpoint and listener are used.
    /// False if any rank was stopped.
    bool solve_together(const Chunk& chunk, Exchange& exchange, Listener& listener);
    /// Reports the number of states at each distance from the goal, on every rank. Throws UsageError if the domain
    /// cannot be explored.
    ExploreOutcome explore(Cost max_depth, Exchange& exchange, const LayerReport& report);

    /// Builds into the cache the tables of `Settings::heuristic`, or under "auto" all that fit in memory.
    /// Throws UsageError if the domain has none, and std::runtime_error if they cannot be built or stored.
    /// False if stopped.
    bool build_tables();

  private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Solves a whole batch, and gives the results in its order. Those that `Settings::stop` cut short are pending.
Results solve(const Puzzle& puzzle, Batch batch, const Settings& settings = {});

}  // namespace psearch
