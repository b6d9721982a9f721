#include "psearch/parallel/superstep.hpp"

#include <stdexcept>

namespace psearch {

bool Round::run(Workforce& workforce) {
    const bool may_share = budget_.parallel && crew_.size() > 1;
    if (team_.alone()) {
        // Most rounds are tiny, and end before any other thread hears of them.
        Worker& first = workforce.worker(0);
        for (int steps = 0; !over_ && (!may_share || steps < 4); ++steps) {
            over_.store(halted() || !step(first), std::memory_order_relaxed);
        }
    } else {
        team_.begin_round();
    }
    if (!over_) {
        try {
            if (may_share) workforce.go_parallel();
            parallel_ = may_share;
        } catch (...) {
            fail();
        }
        std::atomic<int> arrived = 0;
        const auto work = [&] { attend(workforce.worker(arrived++)); };
        parallel_ ? crew_.share(work) : work();
    }
    budget_.expansions -= expanded_;
    if (failure_ && !team_.alone() && !all_know_of_failure_) {
        // It came after this rank's last census, so the others have gone on and would not join `share_failure`.
        try {
            std::rethrow_exception(failure_);
        } catch (const std::bad_alloc&) {  // which a caller would take for a failure that all ranks have
            throw std::runtime_error("a rank ran out of memory while it was idle in a shared search");
        }
    }
    if (failed_) team_.share_failure(failure_);
    return !halted();
}

bool Round::step(Worker& worker) {
    const auto taken = static_cast<std::int64_t>(worker.step());
    if (taken == 0) return false;
    if (!halted() && !budget_.allows(expanded_ += taken)) halt();
    return true;
}

/// Only active workers make work, and each goes idle only after it has looked everywhere for some. So when the last
/// one goes idle, this rank has none; and letters are received only by active workers.
void Round::attend(Worker& worker) {
    bool waiting = false;
    for (Backoff backoff; !over_;) {
        ++active_;
        try {
            if (work_until_idle(worker, waiting)) backoff.reset();
        } catch (...) {
            fail();
        }
        if (!std::exchange(waiting, true)) ++waiting_;
        if (--active_ == 0 && team_.alone()) over_ = true;
        poll(false);
        if (!over_) backoff.wait();
    }
}

bool Round::work_until_idle(Worker& worker, bool& waiting) {
    bool worked = false;
    for (Backoff backoff;; poll(true)) {
        while (const std::optional<Letter> letter = team_.receive()) {
            if (!failed_) worker.receive(*letter);
        }
        if (halted()) break;
        if (team_.congested()) {
            backoff.wait();
            continue;
        }
        if (!step(worker)) break;
        if (std::exchange(waiting, false)) --waiting_;
        worked = true;
        // A look at the network is a system call over TCP, and on a crowded host Open MPI gives up the core in it.
        const Clock::time_point look_again = Clock::now() + std::chrono::microseconds(300);
        while (!halted() && Clock::now() < look_again && step(worker)) {
        }
        backoff.reset();
    }
    // A worker that threw went idle with nodes still in its outboxes. Its rank may have reported that it is idle since,
    // so they would be sent behind the back of the census. Nobody needs them, as the failure ends the search.
    if (!failed_) worker.rest();
    return worked;
}

/// A thread that only looks for work is active too. Were that reported, many threads could keep a round from ending.
void Round::poll(bool working) {
    if (team_.alone()) return;
    const Team::Pulse all = team_.poll(working, [&] { return Team::Pulse{active_ > 0, halted(), failed_}; });
    if (all.halted) halt();
    if (all.failed) failed_ = all_know_of_failure_ = true;
    if (!all.busy) over_ = true;
}

void Round::fail() {
    const std::lock_guard held(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
    failed_ = true;
    halt();
}

}  // namespace psearch
