#include "psearch/solver/batch/scheduler.hpp"

namespace psearch {

void Scheduler::run(Listener& listener) {
    const StopFlags stop_flags{context_.settings.stop, &context_.pause};
    InstanceQueue& queue = batch_.queue;
    started_ = Clock::now();
    for (;;) {
        context_.pause = false;
        if (interrupted_.exchange(false) || stop_flags.stopped()) return put_back_long_runs();
        if (!queue.wait(stop_flags)) return;
        if (!queue.has_work() || queue.has_many_deferred()) batch_.exclusive = queue.release_deferred();
        if (!queue.has_work()) continue;

        upgrade_heuristics();
        worker_loops_ = 1;
        run_worker_loop(listener);
        context_.pool.wait();
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void Scheduler::run_worker_loop(Listener& listener) {
    try {
        WorkerLoop(context_, batch_, listener, [&] { add_worker_loop(listener); }).run();
    } catch (...) {
        const std::lock_guard held(failure_mutex_);
        if (!failure_) failure_ = std::current_exception();
        context_.pause = true;
    }
    --worker_loops_;
}

/// Starting threads takes about a millisecond, so a batch that is shorter does without.
void Scheduler::add_worker_loop(Listener& listener) {
    int loops = worker_loops_;
    if (loops == context_.pool.size() || batch_.exclusive || seconds_since(started_) < 2e-3) return;
    if (batch_.queue.has_work() && worker_loops_.compare_exchange_strong(loops, loops + 1)) {
        context_.pool.spawn([this, &listener] { run_worker_loop(listener); });
    }
}

void Scheduler::upgrade_heuristics() {
    for (HeuristicManager* const manager : context_.all_heuristics()) {
        const Upgrade upgrade = manager->due_upgrade();
        if (!upgrade) continue;
        for (const LongRun& paused : batch_.queue.paused()) {
            if (paused.run->manager() == manager && upgrade.table_level != no_tables) paused.run->restart();
        }
        manager->upgrade(upgrade);
    }
}

/// Each goes back to the queue as an instance with a checkpoint.
void Scheduler::put_back_long_runs() {
    while (batch_.queue.release_deferred()) continue;
    while (std::optional<LongRun> paused = batch_.queue.take_paused()) {
        paused->chunk.checkpoint = paused->run->save_checkpoint();
        batch_.queue.put_back(std::move(paused->chunk));
        --batch_.running;
    }
    batch_.exclusive = false;
}

void Scheduler::submit(Chunk chunk) {
    context_.unfinished += static_cast<std::int64_t>(chunk.size());
    batch_.queue.submit(std::move(chunk));
}

std::vector<Chunk> Scheduler::reclaim(std::uint64_t most) {
    std::vector<Chunk> chunks = batch_.queue.reclaim(most);
    for (const Chunk& chunk : chunks) context_.unfinished -= static_cast<std::int64_t>(chunk.size());
    return chunks;
}

void Scheduler::interrupt() {
    interrupted_ = true;
    context_.pause = true;
    batch_.queue.wake();
}

Activity Scheduler::activity() const {
    Activity now = context_.activity();
    now.queued = batch_.queue.queued();
    now.running = batch_.running;
    return now;
}

}  // namespace psearch
