// How a batch is spread over the ranks. There are three steps:
// 1. Assign: while the queue has instances, each rank gets some whenever it asks.
// 2. Reclaim: once the queue is empty, instances that wait on a busy rank move to ranks with idle threads.
// 3. Search together: once most ranks are idle, the searches that still run (the stragglers) are interrupted, and all
//    ranks work on each in turn, and on each instance that did not fit in one rank's memory.
#pragma once

#include <array>
#include <deque>
#include <string_view>

#include "psearch/cluster/coordinator/coordinator.hpp"
#include "psearch/cluster/launch/grant.hpp"

namespace psearch::cluster {

enum class Spread {
    automatic,  // all three steps
    batch,      // only the first two
    search,     // only the third
};
inline constexpr std::array<std::string_view, 3> spread_names{"auto", "batch", "search"};

struct DistributionPolicy {
    Spread spread = Spread::automatic;
    /// Under `automatic`, the third step waits until no more searches than this are running.
    std::uint64_t most_stragglers = 1;

    /// The policy for `ranks` ranks that each have such settings and such a grant.
    static DistributionPolicy choose(Spread asked, const Settings& settings, int ranks, const Grant& grant);
};

/// At any time, an instance is in the queue, held by one rank, in `out_of_memory_`, or finished.
class WorkDistribution final : public Workload {
  public:
    WorkDistribution(std::shared_ptr<const Batch> batch, results::BatchTracker& tracker, int ranks,
                     DistributionPolicy policy);

    bool send_orders(Coordinator& coordinator) override;
    void take_report(int rank, Report& report) override;

  private:
    /// What is known of a worker, as of its last report.
    struct RankLoad {
        std::uint64_t held = 0;  // instances, begun or not
        std::uint64_t threads = 1;
        std::uint64_t requested = 0;
        bool owes_return = false;            // it has not yet answered `reclaim` or `interrupt`
        Clock::time_point no_reclaim_until;  // after it had nothing to return
        Clock::time_point last_checkpoint;

        bool has_idle_threads() const { return requested > 0 && held < threads; }
        /// The instances that no thread of it can have begun.
        std::uint64_t surplus() const { return held - std::min(held, threads); }
    };

    void assign(Coordinator& coordinator);
    void reclaim(Coordinator& coordinator);
    bool is_time_to_interrupt();
    void interrupt_all(Coordinator& coordinator);
    void search_together(Coordinator& coordinator);

    void enqueue(results::WorkItem item);
    /// Takes up to `most` instances from the queue and counts them as held by `rank`. An order for another process
    /// needs a `copy` of them.
    Order dequeue(OrderKind kind, int rank, std::uint64_t most, bool copy);

    std::shared_ptr<const Batch> batch_;
    results::BatchTracker& tracker_;
    Spread spread_;
    std::uint64_t most_stragglers_;
    std::vector<RankLoad> loads_;  // by rank
    std::vector<int> requesters_;  // the ranks whose requests are unanswered
    std::deque<results::WorkItem> queue_;
    std::uint64_t queued_ = 0;  // instances
    std::vector<std::uint64_t> out_of_memory_;
    std::optional<Clock::time_point> mostly_idle_since_;
    bool has_interrupted_ = false;
};

}  // namespace psearch::cluster
