#include "psearch/cluster/worker/search_thread.hpp"

#include <algorithm>
#include <limits>
#include <system_error>

namespace psearch::cluster {
namespace {

/// Removes the results that ran out of memory, and gives their indices.
std::vector<std::uint64_t> extract_out_of_memory(Results& results) {
    const auto ran_out = [](const Result& result) { return result.status == Status::out_of_memory; };
    if (std::none_of(results.list.begin(), results.list.end(), ran_out)) return {};
    std::vector<std::uint64_t> indices;
    Results rest;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (ran_out(results.list[i])) {
            indices.push_back(results.list[i].index);
        } else {
            rest.add(results.list[i], results.moves[i]);
        }
    }
    results = std::move(rest);
    return indices;
}

}  // namespace

void SearchThread::start() try {
    thread_ = std::thread([this] { run(); });
} catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot start the search thread");
}

void SearchThread::enqueue(OrderKind kind, std::vector<Chunk> chunks) {
    const std::lock_guard lock(orders_mutex_);
    orders_.push_back({kind, std::move(chunks)});
    order_queued_.notify_one();
}

SearchThread::QueuedOrder SearchThread::await_order() {
    std::unique_lock lock(orders_mutex_);
    order_queued_.wait(lock, [&] { return !orders_.empty(); });
    QueuedOrder order = std::move(orders_.front());
    orders_.pop_front();
    return order;
}

void SearchThread::run() {
    if (!collective_) {
        if (const auto fault = fault_of([&] { solver_.run(*this); })) fail(fault->on_rank(exchange_.rank()));
    }
    if (stop_) outbox_.announce_stop();

    while (true) {
        const QueuedOrder order = await_order();
        if (order.kind == OrderKind::finish || order.kind == OrderKind::halt) break;
        // What a collective call throws, it throws on every rank, so this one is not named.
        if (const auto fault = fault_of([&] { carry_out(order); })) fail(*fault);
    }
    outbox_.close();
}

/// The thread goes on to its queued orders. The other ranks may be in those collective calls already, and they learn of
/// the stop there.
void SearchThread::fail(const Fault& fault) {
    outbox_.add_fault(fault);
    stop_ = true;
}

void SearchThread::carry_out(const QueuedOrder& order) {
    if (order.kind == OrderKind::interrupt) {
        returns_out_of_memory_ = false;
        return_instances(std::numeric_limits<std::uint64_t>::max());
    } else if (order.kind == OrderKind::run_collective) {
        if (collective_(solver_, exchange_)) outbox_.add_collective_done();
    } else {
        search_together(order.chunks);
    }
}

void SearchThread::search_together(const std::vector<Chunk>& chunks) {
    for (Chunk chunk : chunks) {
        for (; chunk.size() > 0; ++chunk.begin, ++chunk.first_index, chunk.checkpoint.clear()) {
            if (!solver_.solve_together(chunk, exchange_, *this)) return;
            if (exchange_.rank() != 0) outbox_.release(1);  // only on rank 0 does the result come to `finished`
        }
    }
}

void SearchThread::return_instances(std::uint64_t most) {
    std::vector<results::WorkItem> items;
    for (Chunk& chunk : solver_.reclaim(most)) {
        items.push_back({{chunk.first_index, chunk.first_index + chunk.size()}, std::move(chunk.checkpoint)});
    }
    outbox_.add_returned(std::move(items));
}

void SearchThread::finished(Results results) {
    const std::vector<std::uint64_t> out_of_memory =
        returns_out_of_memory_ ? extract_out_of_memory(results) : std::vector<std::uint64_t>();
    results::ResultBatch batch = results::ResultBatch::encode(results);
    outbox_.add_results(std::move(batch), out_of_memory);
}

void SearchThread::advanced(std::uint64_t index, Cost lower_bound, const std::string& checkpoint) {
    outbox_.add_checkpoint({index, lower_bound, checkpoint});
}

}  // namespace psearch::cluster
