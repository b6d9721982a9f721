#include "psearch/solver/instance/resumable_search.hpp"

#include <cmath>

namespace psearch {

void ResumableSearch::begin(std::string_view instance, ResumePoint from, NodeCounts earlier) {
    instance_ = instance;
    problem_ = nullptr;
    has_sharpened_ = false;
    search_ = nullptr;
    from_ = std::move(from);
    ended_counts_ = counted_ = earlier;
    metered_expansions_ = earlier.expanded;
    work_ = prices::instance;
    metered_work_ = 0;
}

Problem& ResumableSearch::problem() {
    if (problem_ == nullptr) problem_ = &stage_.pose(instance_);
    return *problem_;
}

void ResumableSearch::start(const RunState& state) {
    const Method& method = context_.method;
    const HeuristicKind kind = method.kind_of(state.heuristic);
    const bool is_named_sharpened = kind == HeuristicKind::own && method.named_heuristic > method.own_heuristic;
    if (is_named_sharpened) problem().sharpen(HUGE_VAL, context_.memory);

    if (state.lower_bound > from_.lower_bound) from_ = {state.lower_bound};  // another rank or search has proved more
    SearchSetup setup{.from = from_, .max_cost = method.max_cost, .may_deliberate = kind == HeuristicKind::own};
    Problem& posed = problem();
    const SharedHeuristics* const shared = manager() != nullptr ? &manager()->heuristics() : nullptr;
    if (shared != nullptr) setup.perimeter = shared->perimeter.get();
    if (shared != nullptr && method.pools_effort) {
        // A space may spend on move pruning in proportion to the batch's effort. That time counts towards this
        // instance's time limit, so the effort that it is told is capped by the limit.
        constexpr double effort_per_second = 1e7;
        const double affordable = context_.settings.time_limit * effort_per_second;
        setup.effort = static_cast<std::uint64_t>(std::min(static_cast<double>(manager()->effort()), affordable));
    }
    node_price_ = price_of_node(traits_of(state.algorithm), posed.start.size(),
                                kind == HeuristicKind::tables ? shared->table_sums : 0);
    search_ = &posed.start_search(state.algorithm, kind, shared, setup, context_.resources(communicator_));
}

Verdict ResumableSearch::advance(const RunState& state, Budget& budget) {
    if (search_ == nullptr) start(state);
    const Verdict verdict = search_->advance(budget);
    count_new_nodes();
    return verdict;
}

bool ResumableSearch::sharpen(Work work) {
    const bool sharpened = problem().sharpen(work / work_per_second, context_.memory);
    has_sharpened_ = has_sharpened_ || sharpened;
    return sharpened;
}

void ResumableSearch::count_new_nodes() {
    const NodeCounts now = counts();
    const NodeCounts added = now - std::exchange(counted_, now);
    work_ += node_price_ * static_cast<double>(added.generated);
    activity_.expanded += added.expanded;
    activity_.generated += added.generated;
}

bool ResumableSearch::replay_solution(std::string& names) {
    const Bounds& bounds = search_->bounds();
    if (problem_->replay(bounds.solution()) != bounds.lower()) return false;
    if (context_.settings.moves) problem_->name(bounds.solution(), names);
    return true;
}

void ResumableSearch::suspend(const RunState& state) {
    if (search_ == nullptr && !has_sharpened_) return;
    ResumePoint point = state.keeps_tasks ? resume_point() : ResumePoint{lower_bound()};
    // The next search may be of another type, which could not reuse this one's memory. But releasing that also means
    // posing the space again, which undoes its sharpening.
    const bool is_large = search_ != nullptr && search_->stored_states() > 10'000;
    const bool must_keep_space = state.is_sharpened();
    const bool must_unsharpen = has_sharpened_ && !must_keep_space;
    if (must_unsharpen || (is_large && !must_keep_space)) {
        release();
    } else {
        end();
    }
    from_ = std::move(point);
}

void ResumableSearch::end() {
    from_ = {lower_bound()};
    if (search_ == nullptr) return;
    count_new_nodes();
    ended_counts_ = counted_;
    activity_.expanded_in_proof += search_->bounds().expanded_in_proof();
    activity_.stored = std::max(activity_.stored, search_->stored_states());
    search_ = nullptr;
}

void ResumableSearch::release() {
    end();
    problem_ = nullptr;
    has_sharpened_ = false;
    stage_.release();
}

void ResumableSearch::meter(const RunState& state, WorkMeter& meter) {
    WorkRecord& record = meter.record_for(manager());
    const Work added = work_ - std::exchange(metered_work_, work_);
    record.work += added;
    record.long_work += state.is_long() ? added : 0;
    record.expanded += counted_.expanded - std::exchange(metered_expansions_, counted_.expanded);
    if (state.phase == Phase::finished) {
        ++record.finished;
        record.long_finished += state.is_long() ? 1 : 0;
        const Cost depth = state.status == Status::over_limit ? state.lower_bound - 1 : state.lower_bound;
        if (depth < std::ssize(record.work_by_depth)) record.work_by_depth[depth] += work_;
    }
    meter.hand_in_if_enough();
}

}  // namespace psearch
