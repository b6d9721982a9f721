#include "psearch/solver/batch/instance_queue.hpp"

namespace psearch {
namespace {

/// Leaves the first `count` instances in `chunk`, and gives the rest.
Chunk split(Chunk& chunk, std::size_t count) {
    Chunk rest{chunk.batch, chunk.begin + count, chunk.end, chunk.first_index + count, {}};
    chunk.end = rest.begin;
    return rest;
}

template <class T>
T pop_front(std::deque<T>& list) {
    T first = std::move(list.front());
    list.pop_front();
    return first;
}

}  // namespace

void InstanceQueue::submit(Chunk chunk) {
    if (chunk.size() == 0) return;
    const std::lock_guard held(mutex_);
    queued_ += chunk.size();
    chunks_.push_back(std::move(chunk));
    changed_.notify_all();
}

void InstanceQueue::put_back(Chunk chunk) {
    if (chunk.size() == 0) return;
    const std::lock_guard held(mutex_);
    queued_ += chunk.size();
    chunks_.push_front(std::move(chunk));
}

std::optional<Chunk> InstanceQueue::take(std::size_t most, int threads) {
    const std::lock_guard held(mutex_);
    if (chunks_.empty()) return std::nullopt;
    Chunk chunk = pop_front(chunks_);
    most = std::min<std::size_t>(most, queued_ / threads + 1);
    if (chunk.size() > most) chunks_.push_front(split(chunk, most));
    queued_ -= chunk.size();
    return chunk;
}

std::vector<Chunk> InstanceQueue::reclaim(std::uint64_t most) {
    const std::lock_guard held(mutex_);
    std::vector<Chunk> taken;
    while (most != 0 && !chunks_.empty()) {
        Chunk& last = chunks_.back();
        if (last.size() > most) {
            taken.push_back(split(last, last.size() - most));
        } else {
            taken.push_back(std::move(last));
            chunks_.pop_back();
        }
        most -= taken.back().size();
        queued_ -= taken.back().size();
    }
    return taken;
}

void InstanceQueue::add_paused(LongRun run) {
    const std::lock_guard held(mutex_);
    paused_.push_back(std::move(run));
}

std::optional<LongRun> InstanceQueue::take_paused() {
    const std::lock_guard held(mutex_);
    return paused_.empty() ? std::nullopt : std::optional(pop_front(paused_));
}

bool InstanceQueue::has_work() {
    const std::lock_guard held(mutex_);
    return !chunks_.empty() || !paused_.empty();
}

void InstanceQueue::defer(LongRun run) {
    const std::lock_guard held(mutex_);
    deferred_.push_back(std::move(run));
}

bool InstanceQueue::release_deferred() {
    const std::lock_guard held(mutex_);
    if (deferred_.empty()) return false;
    paused_.push_back(pop_front(deferred_));
    return true;
}

bool InstanceQueue::has_many_deferred() {
    constexpr std::size_t many = 256;  // about a quarter of a megabyte
    const std::lock_guard held(mutex_);
    return deferred_.size() >= many;
}

void InstanceQueue::close() {
    const std::lock_guard held(mutex_);
    closed_ = true;
    changed_.notify_all();
}

void InstanceQueue::wake() {
    const std::lock_guard held(mutex_);
    changed_.notify_all();
}

bool InstanceQueue::wait(const StopFlags& stop_flags) {
    const std::chrono::milliseconds longest(5);  // a signal handler cannot notify
    std::unique_lock held(mutex_);
    const auto idle = [&] { return chunks_.empty() && paused_.empty() && deferred_.empty(); };
    changed_.wait_for(held, longest, [&] { return closed_ || !idle() || stop_flags.raised(); });
    return !closed_ || !idle();
}

}  // namespace psearch
