#include "psearch/solver/instance/instance_run.hpp"

#include <fmt/format.h>

namespace psearch {
namespace {

/// In seconds. A slice of a shared search ends by emptying the network, so those are longer.
struct SliceLengths {
    double first;
    double growth;
    double longest;
};
constexpr SliceLengths own_slices{1e-3, 1.5, 0.1};
constexpr SliceLengths shared_slices{5e-3, 2, 1};

constexpr double first_checkpoint = 0.1;
/// As good as none, and within the clock's range.
constexpr double longest_time_limit = 1e9;

}  // namespace

void InstanceRun::begin(const Chunk& chunk, Cost lower_bound) {
    SavedSearch saved = SavedSearch::scatter(chunk.checkpoint, communicator_);
    if (lower_bound > saved.resume_point.lower_bound) saved.resume_point = {lower_bound};
    instance_ = chunk.batch->instances[chunk.begin];
    index_ = chunk.first_index;
    state_ = initial_state(context_.method, saved.resume_point);
    if (!state_.keeps_tasks) saved.resume_point = {state_.lower_bound};
    report_ = {};
    moves_.clear();
    prover_.reset();

    slices_ = 0;
    slice_seconds_ = (communicator_.alone() ? own_slices : shared_slices).first;
    seconds_ = saved.seconds;
    // Earlier time counts if its work was kept. A search that starts again needs all of the limit to get further.
    seconds_left_ = std::min(context_.settings.time_limit, longest_time_limit) - (state_.keeps_tasks ? seconds_ : 0);
    search_.begin(instance_, std::move(saved.resume_point), saved.counts);
}

void InstanceRun::advance(bool parallel, StopFlags stop_flags, WorkMeter& meter) {
    const Clock::time_point start = Clock::now();
    if (slices_++ == 0) next_checkpoint_ = start + duration_of(first_checkpoint);
    const Budget budget{.stop_flags = stop_flags,
                        .slice_end = start + duration_of(std::min(slice_seconds_, seconds_left_)),
                        .parallel = parallel,
                        .time_limit = start + duration_of(seconds_left_)};

    // The one place where ranks agree on how an instance goes on.
    do {
        const std::optional<PhaseReport> report =
            communicator_.agree([&] { return run_phase(budget, meter); }, PhaseReport::merge);
        state_ = next_state(state_, report, context_.method);
        report_ = report.value_or(PhaseReport());
    } while (!state_.waits_for_caller() && !report_.slice_is_over && !needs_upgrade());

    const double seconds = seconds_since(start);
    seconds_ += seconds;
    seconds_left_ -= seconds;
    const SliceLengths& lengths = communicator_.alone() ? own_slices : shared_slices;
    slice_seconds_ = std::min(lengths.growth * slice_seconds_, lengths.longest);
    if (state_.phase == Phase::finished) {
        finish(meter);
    } else if (report_.checkpoint_is_due) {
        save_checkpoint();
    }
}

PhaseReport InstanceRun::run_phase(Budget budget, WorkMeter& meter) {
    if (state_.sharpening != Sharpening::on_trial) baseline_.reset();
    PhaseReport report;
    switch (state_.phase) {
        case Phase::starting: start(report); break;
        case Phase::searching: search(budget, meter, report); break;
        case Phase::reviewing: review(report); break;
        case Phase::comparing: compare(budget, report); break;
        case Phase::proving: prove(budget, report); break;
        case Phase::releasing:
            prover_.reset();
            search_.release();
            break;
        case Phase::out_of_memory:
        case Phase::finished: break;
    }
    // Only a phase that searches ends a slice, so every slice gets some searching done.
    const Phase phase = state_.phase;
    const bool has_searched = phase == Phase::searching || phase == Phase::comparing || phase == Phase::proving;
    if (has_searched && report.verdict == Verdict::undecided) {
        const Clock::time_point now = Clock::now();
        report.timed_out = now >= budget.time_limit;
        report.slice_is_over = now >= budget.slice_end || budget.stop_flags.raised();
        report.checkpoint_is_due = now >= next_checkpoint_;
    }
    report.lower_bound = search_.lower_bound();
    report.work = search_.work();
    report.counts = search_.counts();
    report.is_paused = context_.pause.load(std::memory_order_relaxed);
    report.is_stopped = budget.stop_flags.stopped();
    if (manager() != nullptr) {
        report.is_space_shared = true;
        report.least_table_level = report.greatest_table_level = manager()->heuristics().table_level;
        report.table_sums = manager()->heuristics().table_sums;
    }
    return report;
}

void InstanceRun::start(PhaseReport& report) {
    search_.suspend(state_);
    if (search_.problem().is_refuted()) {
        report.verdict = Verdict::exhausted;
    } else {
        report.awaits_named_tables = manager() != nullptr && manager()->request_named_tables();
    }
}

void InstanceRun::search(Budget& budget, WorkMeter& meter, PhaseReport& report) {
    const std::int64_t granted = budget.expansions = expansions_until_metering(state_);
    report.verdict = search_.advance(state_, budget);
    report.expansions = granted - budget.expansions;
    if (report.verdict == Verdict::undecided && budget.expansions <= 0) search_.meter(state_, meter);
    if (report.verdict == Verdict::solved && !search_.replay_solution(moves_)) {
        throw std::logic_error(fmt::format(
            "instance {}: the solution fails its replay; `psearch check` looks for the domain's fault", index_ + 1));
    }
}

void InstanceRun::review(PhaseReport& report) {
    if (!prover_) prover_.emplace(context_, instance_, index_);
    report.prover_has_work = prover_->prepare_turn(state_.algorithm);
    if (context_.method.sharpens && state_.sharpening != Sharpening::dropped &&
        traits_of(state_.algorithm).uses_heuristic) {
        // The turns double, so all of them so far come to twice the last.
        report.sharpened = search_.sharpen(prices::ordinary_expansion * 2 * static_cast<double>(state_.turn_length));
    }
}

/// Each rank runs a baseline of its own. It gives up before it could crowd out the main search.
void InstanceRun::compare(Budget& budget, PhaseReport& report) try {
    if (!baseline_) baseline_.emplace(context_, context_.this_rank_alone).begin(instance_, {}, {});
    budget.expansions = state_.baseline_left;
    const RunState unsharpened{.algorithm = state_.algorithm, .heuristic = context_.method.own_heuristic};
    const Verdict verdict = baseline_->advance(unsharpened, budget);
    report.expansions = state_.baseline_left - budget.expansions;
    report.baseline_bound = baseline_->lower_bound();
    report.baseline_solved = verdict == Verdict::solved;
    const bool is_memory_short = budget.expansions <= 0 && context_.memory.available() < context_.memory.limit() / 2;
    report.baseline_gave_up = is_memory_short || verdict == Verdict::out_of_range;
    if (verdict == Verdict::exhausted) report.verdict = verdict;
} catch (const std::bad_alloc&) {
    baseline_.reset();
    report.baseline_gave_up = true;
}

void InstanceRun::prove(Budget& budget, PhaseReport& report) {
    budget.expansions = state_.prover_left;
    if (prover_->refutes(budget)) report.verdict = Verdict::exhausted;
    report.expansions = state_.prover_left - budget.expansions;
    report.prover_has_work = prover_->has_work();
}

/// A result that hit a limit comes with a checkpoint, for a run with higher limits, unless it took next to no time.
void InstanceRun::finish(WorkMeter& meter) {
    const bool was_quick = slices_ == 1 && communicator_.alone() && state_.status != Status::out_of_memory;
    if (!is_proved(state_.status) && !was_quick) save_checkpoint();
    search_.end();
    prover_.reset();
    baseline_.reset();
    search_.meter(state_, meter);
}

void InstanceRun::restart() {
    search_.suspend(state_);
    state_.phase = Phase::starting;
}

void InstanceRun::fall_back(WorkMeter& meter) {
    state_ = psearch::fall_back(state_, context_.method);
    if (state_.phase == Phase::finished) finish(meter);
}

/// The next checkpoint is due in about a second, or later if saving would take more than a fiftieth of the time.
std::string InstanceRun::save_checkpoint() {
    const Clock::time_point start = Clock::now();
    std::string checkpoint = SavedSearch{search_.resume_point(), search_.counts(), seconds_}.gather(communicator_);
    if (communicator_.rank() == 0) listener_.advanced(index_, state_.lower_bound, checkpoint);
    next_checkpoint_ = start + duration_of(std::max(0.9, 50 * seconds_since(start)));
    return checkpoint;
}

Result InstanceRun::result() const {
    return {.index = index_,
            .expanded = report_.counts.expanded,
            .generated = report_.counts.generated,
            .seconds = static_cast<float>(seconds_),
            .cost = state_.lower_bound,
            .status = state_.status,
            .algorithm = state_.algorithm,
            .heuristic = static_cast<std::uint8_t>(state_.heuristic)};
}

}  // namespace psearch
