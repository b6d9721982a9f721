// A worker's next report, which the solver's threads fill and the main thread takes.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "psearch/base/clock.hpp"
#include "psearch/cluster/worker/messages.hpp"

namespace psearch::cluster {

/// It also counts the work that the rank holds, because running out of work is news that cannot wait. Only urgent news
/// wakes the main thread, so that it does not keep taking a core from the search.
class Outbox {
  public:
    /// Beyond this many bytes of results the solver waits, so that a slow reader costs no memory.
    static constexpr std::size_t capacity = 1 << 20;

    explicit Outbox(const std::atomic<bool>& stop) : stop_(stop) {}

    // For any thread.

    /// Counts new work: instances, or one collective call.
    void hold(std::uint64_t work);
    /// Counts work as done that needs no report. The three members after it count theirs themselves.
    void release(std::uint64_t work);
    /// Waits while the outbox is full.
    void add_results(results::ResultBatch batch, const std::vector<std::uint64_t>& out_of_memory);
    void add_returned(std::vector<results::WorkItem> items);
    void add_collective_done();

    /// Replaces an unsent one of the same instance.
    void add_checkpoint(results::Checkpoint checkpoint);
    void add_notice(std::string_view text);
    void add_fault(const Fault& fault);
    /// Wakes the main thread, after `stop` was set.
    void announce_stop();
    /// Makes the next report the last. Its `final_statistics` are left for the main thread to fill.
    void close();

    // For the main thread.

    bool has_news() const;
    bool has_urgent_news() const;
    Report take();
    /// Returns early when there is urgent news.
    void wait(Clock::duration most);
    /// For how long the rank has held no work, in all.
    Clock::duration idle_time() const;

  private:
    /// Calls `change` with the mutex held.
    template <class Change>
    void post(Change change);

    // With the mutex held.
    bool is_urgent() const;
    void count_as_done(std::uint64_t work);

    const std::atomic<bool>& stop_;

    mutable std::mutex mutex_;  // for all below
    std::condition_variable urgent_news_;
    std::condition_variable emptied_;
    Report report_;
    std::size_t result_bytes_ = 0;
    bool has_news_ = false;
    bool should_wake_ = false;
    std::uint64_t held_ = 0;
    Clock::duration idle_{};
    Clock::time_point idle_since_ = Clock::now();
};

}  // namespace psearch::cluster
