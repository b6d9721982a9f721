#include "psearch/cluster/worker.hpp"

#include <algorithm>
#include <limits>
#include <system_error>

#include "psearch/cluster/footprint.hpp"

namespace psearch::cluster {
namespace {

using namespace std::chrono_literals;
using Kind = Order::Kind;

/// Of results, in the outbox and again on their way. Beyond it the solver waits, so a slow reader costs no memory.
constexpr std::size_t most_unsent_bytes = 1 << 20;

std::vector<Chunk> chunks_of(Order& order) {
    const bool is_shared = order.batch != nullptr;
    if (!is_shared) order.batch = std::make_shared<Batch>(Batch{std::move(order.instances), {}});
    std::vector<Chunk> chunks;
    std::size_t place = 0;
    for (Task& task : order.tasks) {
        const std::size_t begin = is_shared ? task.range.begin : place;
        place = begin + task.range.size();
        chunks.push_back({order.batch, begin, place, task.range.begin, std::move(task.checkpoint)});
    }
    return chunks;
}

/// Moves the indices of the results that ran out of memory to `overflows`.
Results without_overflows(Results results, std::vector<std::uint64_t>& overflows) {
    const auto overflowed = [](const Result& result) { return result.status == Status::out_of_memory; };
    if (std::none_of(results.list.begin(), results.list.end(), overflowed)) return results;
    Results rest;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (overflowed(results.list[i])) {
            overflows.push_back(results.list[i].index);
        } else {
            rest.add(results.list[i], results.moves[i]);
        }
    }
    return rest;
}

}  // namespace

template <class Change>
void Worker::post(Change change) {
    std::unique_lock lock(mutex_);
    change(outbox_);
    has_news_ = true;
    if (!is_urgent()) return;
    is_rung_ = true;
    lock.unlock();
    news_.notify_one();
}

/// Other news waits for the main thread's next look, so that it does not keep taking a core from the search.
bool Worker::is_urgent() const {
    return held_ == 0 || outbox_.returned || outbox_.fault || has_ended_ || stop_ ||
           outbox_bytes_ > most_unsent_bytes / 4;
}

Worker::Worker(const Puzzle& puzzle, Settings settings, std::atomic<bool>& stop, Exchange& searching,
               Collective collective)
    : stop_(stop),
      searching_(searching),
      collective_(std::move(collective)),
      threads_(settings.threads),
      solver_(puzzle,
              [&] {
                  settings.stop = &stop;
                  settings.notice = [this](std::string_view text) {
                      post([&](Report& report) { report.notices.emplace_back(text); });
                  };
                  return settings;
              }()),
      appetite_(threads_),
      takes_deals_(!collective_) {}

Worker::~Worker() {
    if (!thread_.joinable()) return;
    obey({.kind = Kind::halt});
    thread_.join();
}

void Worker::serve(Exchange& dealing) {
    // Rank 0 hears of results at most some 20,000 times a second, however many ranks there are.
    const Clock::duration patience = std::clamp<Clock::duration>(dealing.size() * 50us, 20ms, 500ms);
    Channel channel(dealing);
    for (Backoff backoff(Backoff::sleeping);; wait(backoff.next())) {
        if (channel.receive<Order>([&](int, Order order) { obey(std::move(order)); })) backoff.reset();
        if (dealing.backlog() > most_unsent_bytes) continue;
        std::optional<Report> news = report(patience);
        if (!news) continue;
        if (news->farewell) news->farewell->activity.bytes_sent += channel.bytes_sent();
        if (news->wants > 0) backoff.reset();
        channel.send(0, *news);
        if (news->farewell) return;
    }
}

void Worker::obey(Order order) {
    std::vector<Chunk> chunks = chunks_of(order);
    std::uint64_t instances = 0;
    for (const Chunk& chunk : chunks) instances += chunk.size();
    if (const std::lock_guard lock(mutex_); instances > 0 || order.kind == Kind::perform) {
        if (held_ == 0) idle_ += Clock::now() - idle_since_;
        held_ += std::max<std::uint64_t>(instances, 1);
    }

    if (order.kind == Kind::deal || order.kind == Kind::last_deal) {
        returns_overflows_ = order.returns_overflows;
        appetite_.dealt(instances);
        solver_.foresee(order.number);
        for (Chunk& chunk : chunks) solver_.submit(std::move(chunk));
        if (order.kind == Kind::last_deal) solver_.close();
    } else if (order.kind == Kind::reclaim) {
        give_back(order.number);
    } else {
        if (order.kind == Kind::halt) stop_ = told_of_stop_ = true;
        if (std::exchange(takes_deals_, false)) {
            solver_.interrupt();
            solver_.close();
        }
        const std::lock_guard lock(mutex_);
        duties_.push_back({order.kind, std::move(chunks)});
        changed_.notify_all();
    }
    if (!thread_.joinable()) start_thread();
}

void Worker::start_thread() try {
    thread_ = std::thread([this] { work(); });
} catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot start the search thread");
}

std::optional<Report> Worker::report(Clock::duration patience) {
    const Clock::time_point now = Clock::now();
    const std::uint64_t wants = takes_deals_ ? appetite_.wants(solver_.activity().queued, now) : 0;
    const bool stopped = stop_ && !std::exchange(told_of_stop_, true);

    std::unique_lock lock(mutex_);
    const bool is_due = has_news_ && (is_urgent() || now - last_report_ >= patience);
    if (!is_due && wants == 0 && !stopped) return std::nullopt;
    Report report = std::exchange(outbox_, {});
    outbox_bytes_ = 0;
    has_news_ = false;
    const bool is_last = std::exchange(has_ended_, false);
    lock.unlock();
    changed_.notify_all();

    last_report_ = now;
    report.wants = wants;
    report.threads = threads_;
    report.stopped = stopped;
    if (is_last) {
        thread_.join();
        report.farewell = stats();
    }
    return report;
}

void Worker::wait(Clock::duration most) {
    std::unique_lock lock(mutex_);
    news_.wait_for(lock, most, [&] { return is_rung_; });
    is_rung_ = false;
}

RankStats Worker::stats() const {
    RankStats stats{host_name(), threads_, solver_.activity(), peak_resident_bytes()};
    const Clock::duration idle = held_ == 0 ? idle_ + (Clock::now() - idle_since_) : idle_;
    stats.activity.idle_seconds += std::chrono::duration<double>(idle).count();
    return stats;
}

void Worker::let_go(std::uint64_t instances) {
    held_ -= instances;
    if (held_ == 0 && instances > 0) idle_since_ = Clock::now();
}

void Worker::give_back(std::uint64_t most) {
    std::vector<Chunk> chunks = solver_.reclaim(most);
    post([&](Report& report) {
        report.returned.emplace();
        for (Chunk& chunk : chunks) {
            report.returned->push_back({{chunk.first_index, chunk.first_index + chunk.size()}, chunk.checkpoint});
            let_go(chunk.size());
        }
    });
}

void Worker::work() {
    // What is thrown in a collective call is thrown on every rank, so only `run` has a rank to blame.
    if (const std::optional<Fault> fault = Fault::in([&] {
            if (!collective_) solver_.run(*this);
        }))
        fail(fault->on_rank(searching_.rank()));
    if (stop_) post([](Report&) {});
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !duties_.empty(); });
        const Duty duty = std::move(duties_.front());
        duties_.pop_front();
        lock.unlock();
        if (duty.kind == Kind::dismiss || duty.kind == Kind::halt) break;
        if (const std::optional<Fault> fault = Fault::in([&] { carry_out(duty); })) fail(*fault);
    }
    post([&](Report&) { has_ended_ = true; });
}

/// A rank that has failed still joins the searches that the others were told of, if only to stop them.
void Worker::fail(const Fault& fault) {
    post([&](Report& report) { report.fault = fault; });
    stop_ = true;
}

void Worker::carry_out(const Duty& duty) {
    if (duty.kind == Kind::gather) {
        returns_overflows_ = false;
        give_back(std::numeric_limits<std::uint64_t>::max());
    }
    if (duty.kind == Kind::perform && collective_(solver_, searching_)) {
        post([&](Report& report) {
            report.performed = true;
            let_go(1);
        });
    }
    for (Chunk chunk : duty.chunks) {
        for (; chunk.size() > 0; ++chunk.begin, ++chunk.first_index, chunk.checkpoint.clear()) {
            if (!solver_.solve_together(chunk, searching_, *this)) return;
            if (searching_.rank() == 0) continue;  // which has had the result
            const std::lock_guard lock(mutex_);
            let_go(1);
        }
    }
}

void Worker::finished(Results results) {
    const std::size_t count = results.size();
    std::vector<std::uint64_t> overflows;
    Parcel parcel =
        Parcel::of(returns_overflows_ ? without_overflows(std::move(results), overflows) : std::move(results));
    for (std::unique_lock lock(mutex_); outbox_bytes_ > most_unsent_bytes && !stop_;) changed_.wait_for(lock, 10ms);
    post([&](Report& report) {
        outbox_bytes_ += parcel.bytes.size();
        if (parcel.count > 0) report.parcels.push_back(std::move(parcel));
        report.overflows.insert(report.overflows.end(), overflows.begin(), overflows.end());
        let_go(count);
    });
}

void Worker::advanced(std::uint64_t index, Cost lower_bound, const std::string& checkpoint) {
    post([&](Report& report) {
        std::erase_if(report.checkpoints, [&](const Checkpoint& earlier) { return earlier.index == index; });
        report.checkpoints.push_back({index, lower_bound, checkpoint});
    });
}

}  // namespace psearch::cluster
