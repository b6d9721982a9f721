#include "psearch/parallel/superstep.hpp"

#include "psearch/base/backoff.hpp"

namespace psearch {

using RankState = TerminationDetector::RankState;

bool Superstep::run() {
    if (!communicator_.alone()) {
        communicator_.mailbox().begin_superstep();
        termination_.emplace(communicator_.mailbox());
    }
    const bool needs_threads = take_first_steps();
    if (needs_threads) {
        workers_.prepare_for_threads(pool_.size());
        idle_workers_.reserve(workers_.worker_count());
        parallel_ = true;
    }
    do {
        parallel_ ? work_on_threads() : work_on_this_thread();
    } while (termination_ && wait_for_message());
    budget_.expansions -= expanded_;
    return !(termination_ ? termination_->any_halted() : halted());
}

/// Most supersteps are tiny, so a rank that is alone takes the first few steps on this thread.
/// Says whether there is work for more threads after that.
bool Superstep::take_first_steps() {
    constexpr int first_steps = 4;
    if (!budget_.parallel || pool_.size() == 1) return false;
    if (termination_) return true;
    for (int steps = 0; steps < first_steps && !halted(); ++steps) {
        if (!charge(workers_.worker(0).step())) break;
    }
    for (int number = 0; number < workers_.worker_count() && !halted(); ++number) {
        if (workers_.worker(number).has_work()) return true;
    }
    return false;
}

void Superstep::work_on_this_thread() {
    work(0);
    for (int number = 1; number < workers_.worker_count(); ++number) {
        if (workers_.worker(number).has_work()) work(number);
    }
}

void Superstep::work_on_threads() {
    std::vector<int> busy_workers;
    idle_workers_.clear();
    for (int number = 1; number < workers_.worker_count(); ++number) {
        (!halted() && workers_.worker(number).has_work() ? busy_workers : idle_workers_).push_back(number);
    }
    has_idle_workers_ = !idle_workers_.empty();
    pool_.fork_join([&](const ThreadPool::Fork& fork) {
        fork_ = &fork;
        try {
            for (const int number : busy_workers) fork([this, number] { work_as_task(number); });
        } catch (...) {
            halt();  // or the workers that have started would go on, and the failure wait for them
            throw;
        }
        work_as_task(0);
    });
}

void Superstep::work_as_task(int number) {
    try {
        work(number);
    } catch (...) {
        halt();
        throw;
    }
    const std::lock_guard held(idle_mutex_);
    idle_workers_.push_back(number);
    has_idle_workers_ = true;
}

/// Runs a worker until it can find no work, or the superstep is halted.
void Superstep::work(int number) {
    // A look at the network is a system call over TCP, and on a crowded host Open MPI gives up the core in it.
    constexpr std::chrono::microseconds communication_interval(300);
    SuperstepWorker& worker = workers_.worker(number);
    Clock::time_point next_communication;
    while (!halted()) {
        if (!charge(worker.step()) && !charge(steal(number))) {
            if (termination_ && receive(worker)) continue;
            break;
        }
        share_work(worker);
        if (termination_ && Clock::now() >= next_communication) {
            communicate(worker);
            next_communication = Clock::now() + communication_interval;
        }
    }
    worker.flush();
}

/// Counts work against the budget, and says whether there was any.
bool Superstep::charge(std::size_t expansions) {
    if (expansions == 0) return false;
    if (!budget_.allows(expanded_ += static_cast<std::int64_t>(expansions))) halt();
    return true;
}

std::size_t Superstep::steal(int thief) {
    if (!parallel_ || halted()) return 0;
    const int count = workers_.worker_count();
    const auto first = static_cast<int>(scale(hash_of(expanded_.load(std::memory_order_relaxed), thief), count));
    for (int i = 0; i < count; ++i) {
        const int victim = (first + i) % count;
        if (victim == thief) continue;
        if (const std::size_t stolen = workers_.worker(thief).steal_from(workers_.worker(victim))) return stolen;
    }
    return 0;
}

/// Starts an idle worker, if there is one and this worker has something for it to steal.
void Superstep::share_work(SuperstepWorker& worker) {
    if (!has_idle_workers_.load(std::memory_order_relaxed) || halted() || !worker.offer_work()) return;
    std::unique_lock held(idle_mutex_);
    if (idle_workers_.empty()) return;
    const int number = idle_workers_.back();
    idle_workers_.pop_back();
    has_idle_workers_ = !idle_workers_.empty();
    held.unlock();
    (*fork_)([this, number] { work_as_task(number); });
}

/// Hands the worker all the messages that have arrived, and says whether there were any.
bool Superstep::receive(SuperstepWorker& worker) {
    bool any = false;
    while (const std::optional<SearchMessage> message = communicator_.mailbox().receive()) {
        worker.receive(*message);
        share_work(worker);
        any = true;
    }
    return any;
}

/// For a busy worker: receives, and takes part in termination detection. It goes on doing only that while the other
/// ranks are behind in receiving.
void Superstep::communicate(SuperstepWorker& worker) {
    for (Backoff backoff;; backoff.wait()) {
        receive(worker);
        termination_->poll(RankState::active, halted());
        if (termination_->any_halted() || !budget_.allows(expanded_)) halt();
        if (halted() || !communicator_.mailbox().congested()) return;
    }
}

/// For a passive rank. True once worker 0 has received a message, and false if the superstep is over.
bool Superstep::wait_for_message() {
    const Clock::time_point start = Clock::now();
    if (!halted()) workers_.on_passive();
    std::optional<SearchMessage> message;
    for (Backoff backoff;; backoff.wait()) {
        if (budget_.stop_flags.raised()) halt();
        termination_->poll(RankState::passive, halted());
        if (termination_->any_halted()) halt();
        if (termination_->terminated()) break;
        message = communicator_.mailbox().receive();
        if (message) break;
    }
    communicator_.mailbox().idle_seconds += seconds_since(start);
    if (message) workers_.worker(0).receive(*message);
    return message.has_value();
}

}  // namespace psearch
