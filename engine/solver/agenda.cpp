#include "psearch/solver/agenda.hpp"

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

void Agenda::submit(Chunk chunk) {
    if (chunk.size() == 0) return;
    const std::lock_guard held(mutex_);
    queued_ += chunk.size();
    chunks_.push_back(std::move(chunk));
    changed_.notify_all();
}

void Agenda::put_back(Chunk chunk) {
    if (chunk.size() == 0) return;
    const std::lock_guard held(mutex_);
    queued_ += chunk.size();
    chunks_.push_front(std::move(chunk));
}

std::optional<Chunk> Agenda::take(std::size_t most, int threads) {
    const std::lock_guard held(mutex_);
    if (chunks_.empty()) return std::nullopt;
    Chunk chunk = pop_front(chunks_);
    most = std::min<std::size_t>(most, queued_ / threads + 1);
    if (chunk.size() > most) chunks_.push_front(split(chunk, most));
    queued_ -= chunk.size();
    return chunk;
}

std::vector<Chunk> Agenda::reclaim(std::uint64_t most) {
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

void Agenda::park(Pursuit pursuit) {
    const std::lock_guard held(mutex_);
    parked_.push_back(std::move(pursuit));
}

std::optional<Pursuit> Agenda::unpark() {
    const std::lock_guard held(mutex_);
    return parked_.empty() ? std::nullopt : std::optional(pop_front(parked_));
}

bool Agenda::has_work() {
    const std::lock_guard held(mutex_);
    return !chunks_.empty() || !parked_.empty();
}

void Agenda::defer(Pursuit pursuit) {
    const std::lock_guard held(mutex_);
    deferred_.push_back(std::move(pursuit));
}

bool Agenda::release_deferred() {
    const std::lock_guard held(mutex_);
    if (deferred_.empty()) return false;
    parked_.push_back(pop_front(deferred_));
    return true;
}

bool Agenda::has_many_deferred() {
    constexpr std::size_t many = 256;  // about a quarter of a megabyte
    const std::lock_guard held(mutex_);
    return deferred_.size() >= many;
}

void Agenda::close() {
    const std::lock_guard held(mutex_);
    closed_ = true;
    changed_.notify_all();
}

void Agenda::wake() {
    const std::lock_guard held(mutex_);
    changed_.notify_all();
}

bool Agenda::wait(const Alarm& alarm) {
    const std::chrono::milliseconds longest(5);  // a signal handler cannot notify
    std::unique_lock held(mutex_);
    const auto idle = [&] { return chunks_.empty() && parked_.empty() && deferred_.empty(); };
    changed_.wait_for(held, longest, [&] { return closed_ || !idle() || alarm.raised(); });
    return !closed_ || !idle();
}

}  // namespace psearch
