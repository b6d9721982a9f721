// A rank's solver, on a thread of its own, driven by orders and heard through reports.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "psearch/cluster/appetite.hpp"
#include "psearch/cluster/messages.hpp"

namespace psearch::cluster {

/// Its public members are for one thread, the rank's main one.
class Worker final : private Listener {
  public:
    /// Something that all ranks' solvers do at once. False if it was stopped.
    using Collective = std::function<bool(Solver&, Exchange&)>;

    /// `stop` may also be set by a signal handler. With a `collective` the worker takes no instances.
    /// Throws UsageError for settings that the domain cannot support.
    Worker(const Puzzle& puzzle, Settings settings, std::atomic<bool>& stop, Exchange& searching,
           Collective collective = {});
    ~Worker() override;

    /// On every rank but 0: obeys and reports over the exchange, until it is dismissed.
    void serve(Exchange& dealing);

    void obey(Order order);
    /// Nothing if there is no news, or if it can wait and `patience` has not passed since the last report.
    std::optional<Report> report(Clock::duration patience = {});
    /// Returns early when there is urgent news.
    void wait(Clock::duration most);

  private:
    struct Duty {
        Order::Kind kind;
        std::vector<Chunk> chunks;
    };

    // On the solver's threads.
    void work();
    void fail(const Fault& fault);
    void carry_out(const Duty& duty);
    void finished(Results results) override;
    void advanced(std::uint64_t index, Cost lower_bound, const std::string& checkpoint) override;

    /// Adds to the next report, from any thread.
    template <class Change>
    void post(Change change);
    void start_thread();
    void give_back(std::uint64_t most);
    RankStats stats() const;

    // With the mutex held.
    bool is_urgent() const;
    void let_go(std::uint64_t instances);

    std::atomic<bool>& stop_;
    Exchange& searching_;
    Collective collective_;
    int threads_;
    Solver solver_;
    Appetite appetite_;
    bool takes_deals_;
    bool told_of_stop_ = false;
    std::atomic<bool> returns_overflows_ = false;
    Clock::time_point last_report_;

    std::mutex mutex_;                 // for all below
    std::condition_variable news_;     // for the main thread
    std::condition_variable changed_;  // for the solver's
    std::deque<Duty> duties_;
    Report outbox_;
    std::size_t outbox_bytes_ = 0;
    bool has_news_ = false;
    bool is_rung_ = false;
    bool has_ended_ = false;
    std::uint64_t held_ = 0;
    Clock::duration idle_{};
    Clock::time_point idle_since_ = Clock::now();

    std::thread thread_;
};

}  // namespace psearch::cluster
