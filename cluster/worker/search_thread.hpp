// The thread on which a worker's solver runs, so that the main thread stays free for messages.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "psearch/cluster/worker/outbox.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch::cluster {

/// Something that all ranks' solvers do at once, such as `explore`. False if it was stopped.
using CollectiveCall = std::function<bool(Solver&, Exchange&)>;

/// It has two phases. First it runs the solver on the assigned instances, until the solver is closed or interrupted.
/// Then it carries out queued orders one by one, as every other rank does, until `finish` or `halt`. All that it finds
/// goes to the outbox.
class SearchThread final : private Listener {
  public:
    /// With a `collective` there is no first phase.
    SearchThread(Solver& solver, Exchange& exchange, CollectiveCall collective, std::atomic<bool>& stop, Outbox& outbox)
        : solver_(solver), exchange_(exchange), collective_(std::move(collective)), stop_(stop), outbox_(outbox) {}

    void start();
    bool is_started() const { return thread_.joinable(); }
    void join() { thread_.join(); }

    /// For an order of the second phase.
    void enqueue(OrderKind kind, std::vector<Chunk> chunks);
    /// See Order::returns_out_of_memory.
    void set_returns_out_of_memory(bool returns) { returns_out_of_memory_ = returns; }
    /// Moves up to `most` instances from the solver's queue to the outbox. For any thread.
    void return_instances(std::uint64_t most);

  private:
    struct QueuedOrder {
        OrderKind kind;
        std::vector<Chunk> chunks;
    };

    void run();
    QueuedOrder await_order();
    void carry_out(const QueuedOrder& order);
    void search_together(const std::vector<Chunk>& chunks);
    void fail(const Fault& fault);

    // On any of the solver's threads.
    void finished(Results results) override;
    void advanced(std::uint64_t index, Cost lower_bound, const std::string& checkpoint) override;

    Solver& solver_;
    Exchange& exchange_;
    CollectiveCall collective_;
    std::atomic<bool>& stop_;
    Outbox& outbox_;
    std::atomic<bool> returns_out_of_memory_ = false;

    std::mutex orders_mutex_;
    std::condition_variable order_queued_;
    std::deque<QueuedOrder> orders_;

    std::thread thread_;
};

}  // namespace psearch::cluster
