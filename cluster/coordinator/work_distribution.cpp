#include "psearch/cluster/coordinator/work_distribution.hpp"

#include <algorithm>
#include <cmath>

namespace psearch::cluster {
namespace {

using namespace std::chrono_literals;

std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

}  // namespace

DistributionPolicy DistributionPolicy::choose(Spread asked, const Settings& settings, int ranks, const Grant& grant) {
    // Branch and bound stays within a rank, so other ranks could not help a straggler.
    const bool stays_on_one_rank = asked == Spread::automatic && settings.algorithm == Algorithm::dfbnb;
    // Searching together pays only while half the cores are idle, however many ranks share them. And since stragglers
    // then take turns, several with a time limit would make the run that many times longer.
    const double cores = ranks * std::min<double>(grant.cores, settings.threads);
    const std::uint64_t half_the_cores = std::max<std::uint64_t>(1, std::llround(cores) / 2);
    return {stays_on_one_rank ? Spread::batch : asked, std::isfinite(settings.time_limit) ? 1 : half_the_cores};
}

WorkDistribution::WorkDistribution(std::shared_ptr<const Batch> batch, results::BatchTracker& tracker, int ranks,
                                   DistributionPolicy policy)
    : batch_(std::move(batch)),
      tracker_(tracker),
      spread_(ranks == 1 ? Spread::batch : policy.spread),
      most_stragglers_(policy.most_stragglers),
      loads_(ranks) {
    for (results::WorkItem& item : tracker.work_items()) {
        queued_ += item.range.size();
        queue_.push_back(std::move(item));
    }
}

bool WorkDistribution::send_orders(Coordinator& coordinator) {
    if (tracker_.left() == 0) return false;
    if (has_interrupted_) {
        search_together(coordinator);
    } else if (spread_ == Spread::search) {
        interrupt_all(coordinator);
    } else if (queued_ > 0) {
        assign(coordinator);
    } else if (spread_ == Spread::automatic && is_time_to_interrupt()) {
        interrupt_all(coordinator);
    } else {
        reclaim(coordinator);
    }
    return true;
}

void WorkDistribution::take_report(int rank, Report& report) {
    RankLoad& load = loads_[rank];
    load.threads = report.threads;
    if (report.requested > 0) {
        load.requested = report.requested;
        requesters_.push_back(rank);
    }
    for (const results::Checkpoint& checkpoint : report.checkpoints) {
        load.last_checkpoint = Clock::now();
        tracker_.add(checkpoint);
    }
    for (results::ResultBatch& batch : report.result_batches) {
        load.held -= batch.count;
        tracker_.add(std::move(batch));
    }
    load.held -= report.out_of_memory.size();
    out_of_memory_.insert(out_of_memory_.end(), report.out_of_memory.begin(), report.out_of_memory.end());
    if (report.returned) {
        load.owes_return = false;
        if (report.returned->empty()) load.no_reclaim_until = Clock::now() + 20ms;
        for (results::WorkItem& item : *report.returned) {
            load.held -= item.range.size();
            enqueue(std::move(item));
        }
    }
}

/// Keeps the order of the input, so that later results do not wait long for this one.
void WorkDistribution::enqueue(results::WorkItem item) {
    const auto later = [&](const results::WorkItem& other) { return other.range.begin > item.range.begin; };
    const auto place = std::find_if(queue_.begin(), queue_.end(), later);
    queued_ += item.range.size();
    queue_.insert(place, std::move(item));
}

Order WorkDistribution::dequeue(OrderKind kind, int rank, std::uint64_t most, bool copy) {
    constexpr std::size_t most_bytes = 1 << 20;
    Order order{.kind = kind, .returns_out_of_memory = spread_ == Spread::automatic, .batch = copy ? nullptr : batch_};
    std::uint64_t taken = 0;
    while (taken < most && queued_ > 0 && order.instances.bytes() < most_bytes) {
        results::Range& range = queue_.front().range;
        std::uint64_t end = range.begin + std::min(range.size(), most - taken);
        for (std::uint64_t index = range.begin; copy && index < end; ++index) {
            order.instances.add(batch_->instances[index]);
            if (order.instances.bytes() >= most_bytes) end = index + 1;
        }
        order.items.push_back({{range.begin, end}, std::exchange(queue_.front().checkpoint, {})});
        taken += end - range.begin;
        queued_ -= end - range.begin;
        range.begin = end;
        if (range.size() == 0) queue_.pop_front();
    }
    loads_[rank].held += taken;
    order.count = queued_ / loads_.size();
    return order;
}

/// Serves the ranks with idle threads first. As in guided self-scheduling, a rank never gets more than half its fair
/// share of what is left, so that all finish at about the same time.
void WorkDistribution::assign(Coordinator& coordinator) {
    if (loads_.size() == 1) {
        coordinator.send(0, dequeue(OrderKind::assign_last, 0, queued_, false));
        return;
    }
    std::partition(requesters_.begin(), requesters_.end(), [&](int rank) { return !loads_[rank].has_idle_threads(); });
    for (; !requesters_.empty() && queued_ > 0; requesters_.pop_back()) {
        const int rank = requesters_.back();
        RankLoad& load = loads_[rank];
        // The last few are for ranks that can begin them now; the others would only have to give them back.
        if (!load.has_idle_threads() && queued_ < loads_.size()) break;
        const std::uint64_t most = std::min(std::exchange(load.requested, 0), divide_up(queued_, 2 * loads_.size()));
        coordinator.send(rank, dequeue(OrderKind::assign, rank, most, rank != 0));
    }
}

/// For each rank with idle threads, one of the ranks that hold the most is asked for half of its surplus.
void WorkDistribution::reclaim(Coordinator& coordinator) {
    const Clock::time_point now = Clock::now();
    std::ptrdiff_t needed = 0;
    std::vector<int> donors;
    for (int rank = 0; rank < coordinator.size(); ++rank) {
        const RankLoad& load = loads_[rank];
        needed += (load.has_idle_threads() ? 1 : 0) - (load.owes_return ? 1 : 0);
        if (load.surplus() > 0 && !load.owes_return && now >= load.no_reclaim_until) donors.push_back(rank);
    }
    const auto last = donors.begin() + std::clamp<std::ptrdiff_t>(needed, 0, std::ssize(donors));
    std::partial_sort(donors.begin(), last, donors.end(),
                      [&](int a, int b) { return loads_[a].held > loads_[b].held; });
    for (auto rank = donors.begin(); rank != last; ++rank) {
        loads_[*rank].owes_return = true;
        coordinator.send(*rank, {.kind = OrderKind::reclaim, .count = divide_up(loads_[*rank].surplus(), 2)});
    }
}

/// Interrupting has a price: a best-first search loses its nodes and starts again. So this waits until half the ranks
/// have been idle for a moment. All ranks together are then at least twice as fast as the busy ones, and soon catch up.
/// Every busy rank must also have sent a checkpoint lately; one that has not is building a table, or has only short
/// searches.
bool WorkDistribution::is_time_to_interrupt() {
    const Clock::time_point now = Clock::now();
    std::size_t idle = 0;
    std::uint64_t running = 0;
    bool are_all_stragglers = true;
    for (const RankLoad& load : loads_) {
        if (load.owes_return) return false;
        idle += load.held == 0 ? 1 : 0;
        running += load.held;
        are_all_stragglers &= load.held == 0 || (load.surplus() == 0 && now - load.last_checkpoint < 1500ms);
    }
    if (idle == loads_.size()) return true;  // all that is left ran out of memory
    if (2 * idle < loads_.size() || running > most_stragglers_) {
        mostly_idle_since_.reset();
        return false;
    }
    if (!mostly_idle_since_) mostly_idle_since_ = now;
    return are_all_stragglers && now - *mostly_idle_since_ > 200ms;
}

void WorkDistribution::interrupt_all(Coordinator& coordinator) {
    has_interrupted_ = true;
    for (RankLoad& load : loads_) load.owes_return = true;
    coordinator.send_to_all({.kind = OrderKind::interrupt});
}

/// Rank 0 holds these instances, because the results come to its listener.
void WorkDistribution::search_together(Coordinator& coordinator) {
    constexpr std::uint64_t most_at_once = 64;
    if (std::any_of(loads_.begin(), loads_.end(), [](const RankLoad& load) { return load.owes_return; })) return;
    for (const std::uint64_t index : std::exchange(out_of_memory_, {})) {
        enqueue({{index, index + 1}, tracker_.checkpoint_of(index)});
    }
    if (queued_ > 0 && loads_[0].held < most_at_once)
        coordinator.send_to_all(dequeue(OrderKind::search_together, 0, most_at_once, true));
}

}  // namespace psearch::cluster
