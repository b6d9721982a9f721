#include "psearch/cluster/dealer.hpp"

#include <algorithm>

namespace psearch::cluster {
namespace {

using namespace std::chrono_literals;
using Kind = Order::Kind;

std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

}  // namespace

Dealer::Dealer(std::shared_ptr<const Batch> batch, Ledger& ledger, int ranks, Spread spread,
               std::uint64_t most_stragglers)
    : batch_(std::move(batch)),
      ledger_(ledger),
      spread_(ranks == 1 ? Spread::batch : spread),
      most_stragglers_(most_stragglers),
      hands_(ranks) {
    for (Task& task : ledger.tasks()) {
        queued_ += task.range.size();
        queue_.push_back(std::move(task));
    }
}

bool Dealer::direct(Foreman& foreman) {
    if (ledger_.left() == 0) return false;
    if (has_gathered_) {
        search_together(foreman);
    } else if (spread_ == Spread::search) {
        gather(foreman);
    } else if (queued_ > 0) {
        deal(foreman);
    } else if (spread_ == Spread::automatic && is_time_to_gather()) {
        gather(foreman);
    } else {
        reclaim(foreman);
    }
    return true;
}

void Dealer::hear(int rank, Report& report) {
    Hand& hand = hands_[rank];
    hand.threads = report.threads;
    if (report.wants > 0) {
        hand.wants = report.wants;
        hungry_.push_back(rank);
    }
    for (const Checkpoint& checkpoint : report.checkpoints) {
        hand.last_advance = Clock::now();
        ledger_.advanced(checkpoint);
    }
    for (Parcel& parcel : report.parcels) {
        hand.held -= parcel.count;
        ledger_.finished(std::move(parcel));
    }
    hand.held -= report.overflows.size();
    overflows_.insert(overflows_.end(), report.overflows.begin(), report.overflows.end());
    if (report.returned) {
        hand.owes_return = false;
        if (report.returned->empty()) hand.spared_until = Clock::now() + 20ms;
        for (Task& task : *report.returned) {
            hand.held -= task.range.size();
            enqueue(std::move(task));
        }
    }
}

/// In the order of the input, so that results do not have to wait.
void Dealer::enqueue(Task task) {
    const auto later = [&](const Task& other) { return other.range.begin > task.range.begin; };
    const auto place = std::find_if(queue_.begin(), queue_.end(), later);
    queued_ += task.range.size();
    queue_.insert(place, std::move(task));
}

Order Dealer::draw(Kind kind, int rank, std::uint64_t most, bool copy) {
    constexpr std::size_t most_bytes = 1 << 20;
    Order order{.kind = kind, .returns_overflows = spread_ == Spread::automatic, .batch = copy ? nullptr : batch_};
    std::uint64_t drawn = 0;
    while (drawn < most && queued_ > 0 && order.instances.bytes() < most_bytes) {
        Range& range = queue_.front().range;
        std::uint64_t end = range.begin + std::min(range.size(), most - drawn);
        for (std::uint64_t index = range.begin; copy && index < end; ++index) {
            order.instances.add(batch_->instances[index]);
            if (order.instances.bytes() >= most_bytes) end = index + 1;
        }
        order.tasks.push_back({{range.begin, end}, std::exchange(queue_.front().checkpoint, {})});
        drawn += end - range.begin;
        queued_ -= end - range.begin;
        range.begin = end;
        if (range.size() == 0) queue_.pop_front();
    }
    hands_[rank].held += drawn;
    order.number = queued_ / hands_.size();
    return order;
}

/// A deal is never more than half a fair share of what is left, so that the ranks finish at about the same time.
void Dealer::deal(Foreman& foreman) {
    if (hands_.size() == 1) {
        foreman.order(0, draw(Kind::last_deal, 0, queued_, false));
        return;
    }
    std::partition(hungry_.begin(), hungry_.end(), [&](int rank) { return !hands_[rank].is_starving(); });
    for (; !hungry_.empty() && queued_ > 0; hungry_.pop_back()) {
        const int rank = hungry_.back();
        Hand& hand = hands_[rank];
        // The last few are for ranks that can begin them now; the others would only have to give them back.
        if (!hand.is_starving() && queued_ < hands_.size()) break;
        const std::uint64_t most = std::min(std::exchange(hand.wants, 0), divide_up(queued_, 2 * hands_.size()));
        foreman.order(rank, draw(Kind::deal, rank, most, rank != 0));
    }
}

/// For each rank that starves, one of those with the longest queues is asked for half of it.
void Dealer::reclaim(Foreman& foreman) {
    const Clock::time_point now = Clock::now();
    std::ptrdiff_t needed = 0;
    std::vector<int> rich;
    for (int rank = 0; rank < foreman.size(); ++rank) {
        const Hand& hand = hands_[rank];
        needed += (hand.is_starving() ? 1 : 0) - (hand.owes_return ? 1 : 0);
        if (hand.surplus() > 0 && !hand.owes_return && now >= hand.spared_until) rich.push_back(rank);
    }
    const auto last = rich.begin() + std::clamp<std::ptrdiff_t>(needed, 0, std::ssize(rich));
    std::partial_sort(rich.begin(), last, rich.end(), [&](int a, int b) { return hands_[a].held > hands_[b].held; });
    for (auto rank = rich.begin(); rank != last; ++rank) {
        hands_[*rank].owes_return = true;
        foreman.order(*rank, {.kind = Kind::reclaim, .number = divide_up(hands_[*rank].surplus(), 2)});
    }
}

/// An interrupted best-first search starts again. With half the ranks idle, all together make up for that in half
/// the time that it had run. A rank that reports no advance is building a table or has only short searches.
bool Dealer::is_time_to_gather() {
    const Clock::time_point now = Clock::now();
    std::size_t idle = 0;
    std::uint64_t running = 0;
    bool are_all_stragglers = true;
    for (const Hand& hand : hands_) {
        if (hand.owes_return) return false;
        idle += hand.held == 0 ? 1 : 0;
        running += hand.held;
        are_all_stragglers &= hand.held == 0 || (hand.surplus() == 0 && now - hand.last_advance < 1500ms);
    }
    if (idle == hands_.size()) return true;  // only overflows are left
    if (2 * idle < hands_.size() || running > most_stragglers_) {
        mostly_idle_since_.reset();
        return false;
    }
    if (!mostly_idle_since_) mostly_idle_since_ = now;
    return are_all_stragglers && now - *mostly_idle_since_ > 200ms;
}

void Dealer::gather(Foreman& foreman) {
    has_gathered_ = true;
    for (Hand& hand : hands_) hand.owes_return = true;
    foreman.order_all({.kind = Kind::gather});
}

/// Rank 0 holds these instances, because the results come to its listener.
void Dealer::search_together(Foreman& foreman) {
    constexpr std::uint64_t most_at_once = 64;
    if (std::any_of(hands_.begin(), hands_.end(), [](const Hand& hand) { return hand.owes_return; })) return;
    for (const std::uint64_t index : std::exchange(overflows_, {})) {
        enqueue({{index, index + 1}, ledger_.checkpoint_of(index)});
    }
    if (queued_ > 0 && hands_[0].held < most_at_once) foreman.order_all(draw(Kind::together, 0, most_at_once, true));
}

}  // namespace psearch::cluster
