#include "psearch/cluster/worker/worker.hpp"

#include <algorithm>
#include <utility>

#include "psearch/base/backoff.hpp"
#include "psearch/cluster/launch/footprint.hpp"
#include "psearch/cluster/transport/ordered_channel.hpp"

namespace psearch::cluster {
namespace {

/// The settings of a solver that obeys `stop`, and whose notices go to the outbox.
Settings connected(Settings settings, const std::atomic<bool>& stop, Outbox& outbox) {
    settings.stop = &stop;
    settings.notice = [&outbox](std::string_view text) { outbox.add_notice(text); };
    return settings;
}

/// The order's items as the solver takes them. Moves the instances and checkpoints out of the order.
std::vector<Chunk> chunks_of(Order& order) {
    const bool has_whole_batch = order.batch != nullptr;
    if (!has_whole_batch) order.batch = std::make_shared<Batch>(Batch{std::move(order.instances), {}});
    std::vector<Chunk> chunks;
    std::size_t end = 0;
    for (results::WorkItem& item : order.items) {
        const std::size_t begin = has_whole_batch ? item.range.begin : end;
        end = begin + item.range.size();
        chunks.push_back({order.batch, begin, end, item.range.begin, std::move(item.checkpoint)});
    }
    return chunks;
}

}  // namespace

Worker::Worker(const Puzzle& puzzle, Settings settings, std::atomic<bool>& stop, Exchange& search_exchange,
               CollectiveCall collective)
    : stop_(stop),
      threads_(settings.threads),
      takes_assignments_(!collective),
      request_sizer_(threads_),
      outbox_(stop),
      solver_(puzzle, connected(std::move(settings), stop, outbox_)),
      search_thread_(solver_, search_exchange, std::move(collective), stop, outbox_) {}

Worker::~Worker() {
    if (!search_thread_.is_started()) return;
    handle({.kind = OrderKind::halt});
    search_thread_.join();
}

void Worker::serve(Exchange& exchange) {
    using namespace std::chrono_literals;
    // Rank 0 then gets at most some 20,000 routine reports a second, however many ranks there are.
    const Clock::duration interval = std::clamp<Clock::duration>(exchange.size() * 50us, 20ms, 500ms);
    OrderedChannel channel(exchange);
    for (Backoff backoff(Backoff::sleeping);; wait(backoff.next())) {
        if (channel.receive<Order>([&](int, Order order) { handle(std::move(order)); })) backoff.reset();
        if (exchange.backlog() > Outbox::capacity) continue;  // rank 0 is behind

        std::optional<Report> report = next_report(interval);
        if (!report) continue;
        if (report->final_statistics) report->final_statistics->activity.bytes_sent += channel.bytes_sent();
        if (report->requested > 0) backoff.reset();  // the answer will come soon
        channel.send(0, *report);
        if (report->final_statistics) return;
    }
}

void Worker::handle(Order order) {
    std::vector<Chunk> chunks = chunks_of(order);
    std::uint64_t instances = 0;
    for (const Chunk& chunk : chunks) instances += chunk.size();
    outbox_.hold(order.kind == OrderKind::run_collective ? 1 : instances);

    if (order.kind == OrderKind::assign || order.kind == OrderKind::assign_last) {
        search_thread_.set_returns_out_of_memory(order.returns_out_of_memory);
        request_sizer_.note_assignment(instances);
        solver_.foresee(order.count);
        for (Chunk& chunk : chunks) solver_.submit(std::move(chunk));
        if (order.kind == OrderKind::assign_last) solver_.close();
    } else if (order.kind == OrderKind::reclaim) {
        search_thread_.return_instances(order.count);
    } else {
        if (order.kind == OrderKind::halt) stop_ = coordinator_knows_of_stop_ = true;
        if (std::exchange(takes_assignments_, false)) {  // ends the search thread's first phase
            solver_.interrupt();
            solver_.close();
        }
        search_thread_.enqueue(order.kind, std::move(chunks));
    }
    if (!search_thread_.is_started()) search_thread_.start();
}

std::optional<Report> Worker::next_report(Clock::duration interval) {
    const Clock::time_point now = Clock::now();
    const std::uint64_t requested =
        takes_assignments_ ? request_sizer_.next_request(solver_.activity().queued, now) : 0;
    const bool stopped = stop_ && !std::exchange(coordinator_knows_of_stop_, true);
    const bool is_due = now - last_report_ >= interval ? outbox_.has_news() : outbox_.has_urgent_news();
    if (!is_due && requested == 0 && !stopped) return std::nullopt;

    last_report_ = now;
    Report report = outbox_.take();
    report.requested = requested;
    report.threads = threads_;
    report.stopped = stopped;
    if (report.final_statistics) {
        search_thread_.join();
        report.final_statistics = statistics();
    }
    return report;
}

results::RankStatistics Worker::statistics() const {
    results::RankStatistics statistics{host_name(), threads_, solver_.activity(), peak_resident_bytes()};
    statistics.activity.idle_seconds += std::chrono::duration<double>(outbox_.idle_time()).count();
    return statistics;
}

}  // namespace psearch::cluster
