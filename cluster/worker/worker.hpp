// One rank's side of the protocol: it turns orders into calls of its solver, and what that finds into reports.
#pragma once

#include <atomic>
#include <optional>

#include "psearch/cluster/worker/request_size.hpp"
#include "psearch/cluster/worker/search_thread.hpp"

namespace psearch::cluster {

/// Every rank has one. Its members are for the rank's main thread; the solver runs on a `SearchThread`.
class Worker {
  public:
    /// `stop` may also be set by a signal handler. With a `collective` the worker takes no instances.
    /// Throws UsageError for settings that the domain cannot support.
    Worker(const Puzzle& puzzle, Settings settings, std::atomic<bool>& stop, Exchange& search_exchange,
           CollectiveCall collective = {});
    ~Worker();

    /// The main loop of every rank but 0: takes orders from the exchange and sends reports, up to the final one.
    void serve(Exchange& exchange);

    // On rank 0 the coordinator calls these directly.

    void handle(Order order);
    /// Nothing if there is no news, or if none is urgent and the last report was less than `interval` ago.
    std::optional<Report> next_report(Clock::duration interval = {});
    /// Returns early when there is urgent news.
    void wait(Clock::duration most) { outbox_.wait(most); }

  private:
    results::RankStatistics statistics() const;

    std::atomic<bool>& stop_;
    int threads_;
    bool takes_assignments_;
    bool coordinator_knows_of_stop_ = false;
    Clock::time_point last_report_;
    RequestSizer request_sizer_;
    Outbox outbox_;
    Solver solver_;
    SearchThread search_thread_;
};

}  // namespace psearch::cluster
