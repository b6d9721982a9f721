// One rank's end of the exchange during a shared search. It sorts what arrives into the parts of reductions and the
// messages of supersteps, and counts the messages that carry work.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>

#include "psearch/parallel/exchange.hpp"
#include "psearch/parallel/tree_reduction.hpp"

namespace psearch {

struct SearchMessage {
    /// Only `work` is sure to be delivered. The other two are dropped if their superstep ends first.
    enum Kind : std::uint8_t { work, steal_request, steal_refusal };

    Kind kind = work;
    int from = 0;
    std::string body;
};

/// Thrown by a reduction that a failed rank has joined. Only the communicator catches it.
struct FailedElsewhere {};

/// A failure that every rank knows of, or that has ended the job.
struct FailedEverywhere : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Safe to share between threads.
class Mailbox {
  public:
    struct WorkCounts {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
    };

    explicit Mailbox(Exchange& exchange);

    // Reductions. All but `spread_failure` throw FailedElsewhere once a rank has failed.

    /// Waits for the result.
    std::string reduce(std::string mine, const TreeReduction::Merge& merge, TreeReduction::Recipients recipients);
    /// The same in two steps that do not wait. They get on only while someone also calls `receive`, which takes in
    /// the parts.
    void begin_reduction(std::string mine, TreeReduction::Merge merge);
    std::optional<std::string> poll_reduction();
    /// For a rank that has failed, or has caught FailedElsewhere: brings all the others here too. Gives one of their
    /// errors, as a FailedEverywhere, or null if all passed null.
    std::exception_ptr spread_failure(const std::exception_ptr& error);

    // Supersteps.

    /// Collective. Drops the messages of earlier supersteps, and resets the counts.
    void begin_superstep();
    void send(int to, SearchMessage::Kind kind, std::string_view body = {});
    /// Nothing if no message is there, or if another thread is using the mailbox.
    std::optional<SearchMessage> receive();
    WorkCounts work_counts();
    /// Whether the other ranks are so far behind in receiving that this one should stop making work for them.
    bool congested() const { return congested_.load(std::memory_order_relaxed); }

    // Statistics.
    std::atomic<std::uint64_t> bytes_sent = 0;
    std::atomic<double> idle_seconds = 0;

  private:
    struct MessageTrailer;

    template <class Action>
    auto or_abort(Action&& action);
    [[noreturn]] void abort_job(const std::exception_ptr& error);
    void post(int to, const MessageTrailer& trailer, std::string body);
    void take_in();
    TreeReduction::Value wait_for_reduction();
    std::string require_value(TreeReduction::Value result);

    Exchange& exchange_;
    std::atomic<bool> congested_ = false;

    std::mutex mutex_;  // guards all below
    TreeReduction reduction_;
    bool knows_of_failure_ = false;  // a reduction has ended with no value, and `spread_failure` is due
    std::exception_ptr aborted_;
    /// A superstep is named by the number of the reduction before it, on which ranks agree even after a failure.
    std::uint32_t superstep_ = 0;
    std::map<std::uint32_t, std::deque<SearchMessage>> messages_;  // by superstep
    WorkCounts work_counts_;
};

}  // namespace psearch
