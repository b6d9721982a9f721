#include "psearch/cluster/worker/outbox.hpp"

#include <utility>

namespace psearch::cluster {

template <class Change>
void Outbox::post(Change change) {
    std::unique_lock lock(mutex_);
    change();
    has_news_ = true;
    if (!is_urgent()) return;
    should_wake_ = true;
    lock.unlock();
    urgent_news_.notify_one();
}

bool Outbox::is_urgent() const {
    return held_ == 0 || report_.returned || report_.fault || report_.final_statistics || stop_ ||
           result_bytes_ > capacity / 4;
}

void Outbox::count_as_done(std::uint64_t work) {
    held_ -= work;
    if (held_ == 0 && work > 0) idle_since_ = Clock::now();
}

void Outbox::hold(std::uint64_t work) {
    const std::lock_guard lock(mutex_);
    if (held_ == 0 && work > 0) idle_ += Clock::now() - idle_since_;
    held_ += work;
}

void Outbox::release(std::uint64_t work) {
    const std::lock_guard lock(mutex_);
    count_as_done(work);
}

void Outbox::add_results(results::ResultBatch batch, const std::vector<std::uint64_t>& out_of_memory) {
    constexpr std::chrono::milliseconds poll_for_stop{10};  // a signal handler cannot notify
    for (std::unique_lock lock(mutex_); result_bytes_ > capacity && !stop_;) emptied_.wait_for(lock, poll_for_stop);
    post([&] {
        count_as_done(batch.count + out_of_memory.size());
        result_bytes_ += batch.bytes.size();
        if (batch.count > 0) report_.result_batches.push_back(std::move(batch));
        report_.out_of_memory.insert(report_.out_of_memory.end(), out_of_memory.begin(), out_of_memory.end());
    });
}

void Outbox::add_returned(std::vector<results::WorkItem> items) {
    post([&] {
        for (const results::WorkItem& item : items) count_as_done(item.range.size());
        report_.returned = std::move(items);
    });
}

void Outbox::add_collective_done() {
    post([&] {
        count_as_done(1);
        report_.collective_done = true;
    });
}

void Outbox::add_checkpoint(results::Checkpoint checkpoint) {
    post([&] {
        std::erase_if(report_.checkpoints, [&](const auto& earlier) { return earlier.index == checkpoint.index; });
        report_.checkpoints.push_back(std::move(checkpoint));
    });
}

void Outbox::add_notice(std::string_view text) {
    post([&] { report_.notices.emplace_back(text); });
}

void Outbox::add_fault(const Fault& fault) {
    post([&] { report_.fault = fault; });
}

void Outbox::announce_stop() {
    post([] {});
}

void Outbox::close() {
    post([&] { report_.final_statistics.emplace(); });
}

bool Outbox::has_news() const {
    const std::lock_guard lock(mutex_);
    return has_news_;
}

bool Outbox::has_urgent_news() const {
    const std::lock_guard lock(mutex_);
    return has_news_ && is_urgent();
}

Report Outbox::take() {
    std::unique_lock lock(mutex_);
    Report report = std::exchange(report_, {});
    result_bytes_ = 0;
    has_news_ = false;
    lock.unlock();
    emptied_.notify_all();
    return report;
}

void Outbox::wait(Clock::duration most) {
    std::unique_lock lock(mutex_);
    urgent_news_.wait_for(lock, most, [&] { return should_wake_; });
    should_wake_ = false;
}

Clock::duration Outbox::idle_time() const {
    const std::lock_guard lock(mutex_);
    return held_ == 0 ? idle_ + (Clock::now() - idle_since_) : idle_;
}

}  // namespace psearch::cluster
