#include "psearch/solver/batch/worker_loop.hpp"

namespace psearch {
namespace {

constexpr double chunk_seconds = 1e-3;
constexpr std::size_t largest_chunk = 8192;

}  // namespace

WorkerLoop::WorkerLoop(SolverContext& context, BatchState& batch, Listener& listener, std::function<void()> add_loops)
    : context_(context),
      batch_(batch),
      listener_(listener),
      add_loops_(std::move(add_loops)),
      stop_flags_{context.settings.stop, &context.pause},
      meter_(context),
      perimeter_(context) {}

void WorkerLoop::run() try {
    while (!stop_flags_.raised()) {
        std::optional<LongRun> long_run = batch_.queue.take_paused();
        if (!long_run) {
            if (batch_.queue.has_many_deferred()) break;
            std::optional<Chunk> chunk = batch_.queue.take(chunk_size_, context_.pool.size());
            if (!chunk) break;
            long_run = run_quick_instances(std::move(*chunk));
        }
        add_loops_();
        if (long_run) continue_long_run(std::move(*long_run));
    }
    meter_.hand_in();
} catch (...) {
    report();  // what was finished before a domain threw is kept
    throw;
}

/// Answers instances until one is not quick, or until their results should be handed on, and puts the rest back.
std::optional<LongRun> WorkerLoop::run_quick_instances(Chunk chunk) {
    const std::size_t taken = chunk.size();
    const Clock::time_point start = Clock::now();
    batch_.running += taken;
    results_.list.reserve(taken);
    perimeter_.reset();

    std::optional<LongRun> long_run;
    for (double searched = 0; !long_run && searched < 4 * chunk_seconds && !stop_flags_.raised(); chunk.pop_front()) {
        const Cost lower_bound = perimeter_.settle_front(chunk, results_, meter_);
        if (chunk.size() == 0) break;
        long_run = run_first_slice(chunk, lower_bound);
        if (!long_run) searched += results_.list.back().seconds;
    }

    adapt_chunk_size(taken - chunk.size(), seconds_since(start));
    batch_.queue.put_back(std::move(chunk));
    report();
    batch_.running -= taken - (long_run ? 1 : 0);
    return long_run;
}

/// Aims the next chunk at `chunk_seconds`, by the pace of the last one, and lets it grow at most fourfold.
void WorkerLoop::adapt_chunk_size(std::size_t instances, double seconds) {
    const double fitting = static_cast<double>(instances) * chunk_seconds / seconds;
    const auto most = static_cast<double>(std::min(4 * chunk_size_, largest_chunk));
    chunk_size_ = fitting > 1 ? static_cast<std::size_t>(std::min(fitting, most)) : 1;
}

/// Of the chunk's first instance. Gives the run unless it has finished.
std::optional<LongRun> WorkerLoop::run_first_slice(const Chunk& chunk, Cost lower_bound) {
    std::unique_ptr<InstanceRun> run = std::move(spare_run_);
    if (!run) run = std::make_unique<InstanceRun>(context_, context_.this_rank_alone, listener_);
    run->begin(chunk, lower_bound);
    run->advance(false, stop_flags_, meter_);
    if (run->phase() == Phase::finished) {
        take_result(std::move(run));
        return std::nullopt;
    }
    // Other threads keep memory between their searches too, so any shortage is tried again without them.
    const bool competed_for_memory =
        run->phase() == Phase::out_of_memory ? context_.pool.size() > 1 : batch_.long_runs > 0;
    return LongRun{
        {chunk.batch, chunk.begin, chunk.begin + 1, chunk.first_index, {}}, std::move(run), competed_for_memory};
}

void WorkerLoop::continue_long_run(LongRun long_run) {
    InstanceRun& run = *long_run.run;
    ++batch_.long_runs;
    while (run.phase() != Phase::finished) {
        if (run.phase() == Phase::out_of_memory) {
            if (long_run.competed_for_memory && !batch_.exclusive) break;
            run.fall_back(meter_);
        } else {
            if (stop_flags_.raised()) break;
            run.advance(batch_.queue.queued() == 0 || batch_.exclusive, stop_flags_, meter_);
        }
        long_run.competed_for_memory = long_run.competed_for_memory || batch_.long_runs > 1;
        context_.add_activity(run.take_activity());
        add_loops_();
    }
    --batch_.long_runs;
    context_.add_activity(run.take_activity());

    if (run.phase() == Phase::finished) {
        take_result(std::move(long_run.run));
        report();
        --batch_.running;
        batch_.exclusive = false;
    } else if (run.phase() == Phase::out_of_memory) {
        run.restart();
        batch_.queue.defer(std::move(long_run));
    } else {
        batch_.queue.add_paused(std::move(long_run));
    }
}

/// The run's memory speeds up the next search. It is kept unless that would hold much of it back from other threads.
void WorkerLoop::take_result(std::unique_ptr<InstanceRun> run) {
    results_.add(run->result(), run->moves());
    const double seconds = run->work() / work_per_second;
    if (seconds < 2e-3 || (seconds < 0.1 && context_.memory.available() > context_.memory.limit() / 4 * 3)) {
        std::swap(spare_run_, run);
    }
    if (run) context_.add_activity(run->take_activity());
}

void WorkerLoop::report() {
    if (spare_run_) context_.add_activity(spare_run_->take_activity());
    if (results_.size() != 0) listener_.finished(std::exchange(results_, {}));
}

}  // namespace psearch
