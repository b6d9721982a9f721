#include "scheduler.hpp"

#include <algorithm>

namespace psearch::simulation {
namespace {

constexpr std::uint64_t most_points = 5'000'000;  // many times what the longest sound schedule takes

}  // namespace

Scheduler::Scheduler(std::uint64_t seed, Timing timing) : random_(seed), timing_(timing) {}

void Scheduler::spawn(int rank, Duration delay, std::function<void()> body) {
    Thread& thread = threads_.emplace_back(rank, timing_.longest_tick / random_.between(1, 8), std::move(body));
    // No scheduling point may allocate, for an allocation may be made to fail.
    ready_.reserve(threads_.size());
    blocked_.reserve(threads_.size());
    make_ready(thread, now_ + delay);
}

const char* Scheduler::run() {
    while (!ready_.empty() && violation_ == nullptr) {
        std::pop_heap(ready_.begin(), ready_.end(), is_later);
        running_ = ready_.back();
        ready_.pop_back();
        now_ = running_->due;
        current_ = this;
        running_->fiber.resume();
        current_ = nullptr;
        if (running_->fiber.has_ended()) threads_.remove_if([&](const Thread& thread) { return &thread == running_; });
    }
    return violation_ == nullptr && !blocked_.empty() ? "deadlock: every thread is blocked" : violation_;
}

void Scheduler::sleep(Duration duration) {
    require(++points_ < most_points, "hang: the threads run on and on");
    const bool stalls = random_.below(timing_.points_per_stall) == 0;
    const Duration due = now_ + duration + random_duration(stalls ? timing_.longest_stall : running_->longest_tick);
    if (ready_.empty() || due < ready_.front()->due) {
        now_ = due;
    } else {
        make_ready(*running_, due);
        running_->fiber.suspend();
    }
}

void Scheduler::wait(const void* address) {
    running_->awaited = address;
    blocked_.push_back(running_);
    running_->fiber.suspend();
}

void Scheduler::notify(const void* address) {
    std::erase_if(blocked_, [&](Thread* thread) {
        if (thread->awaited != address) return false;
        make_ready(*thread, now_ + random_duration(thread->longest_tick));
        return true;
    });
}

void Scheduler::require(bool condition, const char* violation) {
    if (condition) return;
    violation_ = violation;
    running_->fiber.suspend();
}

void Scheduler::make_ready(Thread& thread, Duration due) {
    thread.due = due;
    ready_.push_back(&thread);
    std::push_heap(ready_.begin(), ready_.end(), is_later);
}

}  // namespace psearch::simulation
