#include "psearch/solver/instance/run_state.hpp"

#include <algorithm>

namespace psearch {
namespace {

/// Replaying an iteration's tasks takes a while, so a search that has done less than this repeats the iteration.
constexpr Work worth_keeping_tasks = 2 * work_per_second;

RunState finish(RunState state, Status status) {
    state.phase = Phase::finished;
    state.status = status;
    return state;
}

RunState conclude(RunState state, Verdict verdict, Cost max_cost) {
    if (verdict == Verdict::solved) return finish(state, Status::solved);
    if (verdict == Verdict::out_of_range) return finish(state, Status::out_of_range);
    state.lower_bound = max_cost == infinite ? 0 : max_cost + 1;
    return finish(state, max_cost == infinite ? Status::unsolvable : Status::over_limit);
}

Phase whose_turn(const RunState& state) {
    if (state.baseline_left > 0) return Phase::comparing;
    return state.prover_left > 0 ? Phase::proving : Phase::searching;
}

/// Most proofs of unsolvability are small, so the prover's turns equal the search's at first, and later are an eighth.
std::int64_t prover_turn(std::int64_t search_turn) {
    constexpr std::int64_t longest_equal_turn = 2048;
    return std::max(std::min(search_turn, longest_equal_turn), search_turn / 8);
}

/// A search that ends within some hundredths of a second is not worth a comparison.
std::int64_t baseline_turn(std::int64_t search_turn) { return search_turn >= 1 << 15 ? search_turn / 16 : 0; }

RunState after_starting(RunState state, const PhaseReport& report, const Method& method) {
    if (report.awaits_named_tables) return state;
    const std::optional<int> heuristic = choose_heuristic(state, report, method);
    if (!heuristic) {
        state.phase = Phase::out_of_memory;
        return state;
    }
    state.heuristic = *heuristic;
    state.algorithm = choose_algorithm(state, report, method);
    state.phase = whose_turn(state);
    return state;
}

RunState after_searching(RunState state, const PhaseReport& report) {
    state.search_left -= report.expansions;
    if (state.search_left <= 0) state.phase = Phase::reviewing;
    return state;
}

RunState after_reviewing(RunState state, const PhaseReport& report, const Method& method) {
    state.prover_left = report.prover_has_work ? prover_turn(state.turn_length) : 0;
    state.baseline_left = state.sharpening == Sharpening::on_trial ? baseline_turn(state.turn_length) : 0;
    state.search_left = state.turn_length = std::min(2 * state.turn_length, std::int64_t{1} << 40U);
    if (report.sharpened && state.sharpening == Sharpening::none) state.sharpening = Sharpening::on_trial;
    const bool has_new_heuristic = report.sharpened || choose_heuristic(state, report, method) != state.heuristic;
    state.phase = has_new_heuristic ? Phase::starting : whose_turn(state);
    return state;
}

/// With a sixteenth of the work, the baseline wins by proving more, and loses by ending a turn a quarter behind.
RunState after_comparing(RunState state, const PhaseReport& report) {
    if (report.baseline_solved || report.baseline_bound > state.lower_bound) {
        state.sharpening = Sharpening::dropped;
        state.baseline_left = 0;
        state.lower_bound = std::max(state.lower_bound, report.baseline_bound);
        state.phase = Phase::starting;
        return state;
    }
    state.baseline_left -= report.expansions;
    const bool is_far_behind = state.baseline_left <= 0 && report.baseline_bound < state.lower_bound / 4 * 3;
    if (is_far_behind || report.baseline_gave_up) {
        state.sharpening = Sharpening::kept;
        state.baseline_left = 0;
    }
    state.phase = whose_turn(state);
    return state;
}

RunState after_proving(RunState state, const PhaseReport& report) {
    state.prover_left = report.prover_has_work ? state.prover_left - report.expansions : 0;
    state.phase = whose_turn(state);
    return state;
}

/// The space is posed anew afterwards, and so loses what it had sharpened.
RunState after_running_out_of_memory(RunState state) {
    state.phase = Phase::releasing;
    if (state.is_sharpened()) state.sharpening = Sharpening::none;
    state.search_left = first_turn;
    state.prover_left = state.baseline_left = 0;
    return state;
}

}  // namespace

/// Verdicts never conflict. But each rank runs its own prover and baseline, so one may have a verdict before the
/// others.
PhaseReport PhaseReport::merge(const PhaseReport& a, const PhaseReport& b) {
    return {.verdict = a.verdict != Verdict::undecided ? a.verdict : b.verdict,
            .lower_bound = std::max(a.lower_bound, b.lower_bound),
            .expansions = std::max(a.expansions, b.expansions),
            .work = std::max(a.work, b.work),
            .counts = a.counts + b.counts,
            .is_space_shared = a.is_space_shared || b.is_space_shared,
            .least_table_level = std::min(a.least_table_level, b.least_table_level),
            .greatest_table_level = std::max(a.greatest_table_level, b.greatest_table_level),
            .table_sums = std::max(a.table_sums, b.table_sums),
            .awaits_named_tables = a.awaits_named_tables || b.awaits_named_tables,
            .sharpened = a.sharpened || b.sharpened,
            .prover_has_work = a.prover_has_work || b.prover_has_work,
            .baseline_bound = std::max(a.baseline_bound, b.baseline_bound),
            .baseline_solved = a.baseline_solved || b.baseline_solved,
            .baseline_gave_up = a.baseline_gave_up || b.baseline_gave_up,
            .timed_out = a.timed_out || b.timed_out,
            .slice_is_over = a.slice_is_over || b.slice_is_over,
            .is_paused = a.is_paused || b.is_paused,
            .is_stopped = a.is_stopped || b.is_stopped,
            .checkpoint_is_due = a.checkpoint_is_due || b.checkpoint_is_due};
}

RunState initial_state(const Method& method, const ResumePoint& from) {
    const bool resumes_ida = method.chooses_algorithm && from.has_tasks_for(Algorithm::ida);
    const Algorithm algorithm = resumes_ida ? Algorithm::ida : method.first_algorithm;
    return {.lower_bound = from.lower_bound, .algorithm = algorithm, .keeps_tasks = from.has_tasks_for(algorithm)};
}

RunState next_state(RunState state, const std::optional<PhaseReport>& report, const Method& method) {
    if (!report) return after_running_out_of_memory(state);
    state.lower_bound = std::max(state.lower_bound, report->lower_bound);
    state.keeps_tasks = state.keeps_tasks || report->work > worth_keeping_tasks;
    if (report->verdict != Verdict::undecided) return conclude(state, report->verdict, method.max_cost);
    if (report->timed_out) return finish(state, Status::timeout);
    switch (state.phase) {
        case Phase::starting: return after_starting(state, *report, method);
        case Phase::searching: return after_searching(state, *report);
        case Phase::reviewing: return after_reviewing(state, *report, method);
        case Phase::comparing: return after_comparing(state, *report);
        case Phase::proving: return after_proving(state, *report);
        case Phase::releasing: state.phase = Phase::out_of_memory; break;
        case Phase::out_of_memory:
        case Phase::finished: break;
    }
    return state;
}

RunState fall_back(RunState state, const Method& method) {
    if (!method.chooses_algorithm || state.algorithm == Algorithm::ida) return finish(state, Status::out_of_memory);
    state.phase = Phase::starting;
    state.algorithm = Algorithm::ida;
    state.has_fallen_back = true;
    return state;
}

std::optional<int> choose_heuristic(const RunState& state, const PhaseReport& report, const Method& method) {
    if (!traits_of(state.algorithm).uses_heuristic) return Method::no_heuristic;
    // Nodes carry their look-ups from rank to rank, so tables serve only if all ranks have the same.
    const int level = report.least_table_level == report.greatest_table_level ? report.least_table_level : no_tables;
    if (method.named_heuristic) {
        if (level >= method.named_level()) return method.named_heuristic;
        if (report.is_space_shared) return std::nullopt;
        // A space that was made for one instance gets no tables, and goes on with its own heuristic.
    }
    if (level != no_tables && (state.is_long() || state.keeps_tasks)) return method.heuristic_of_level(level);
    return state.is_sharpened() ? method.sharpened_heuristic() : method.own_heuristic;
}

/// With three or more look-ups a child, a visited table costs little beside them, and A* expands far fewer nodes.
Algorithm choose_algorithm(const RunState& state, const PhaseReport& report, const Method& method) {
    const bool has_dear_nodes = method.kind_of(state.heuristic) == HeuristicKind::tables && report.table_sums >= 3;
    const bool may_switch = method.chooses_algorithm && !state.has_fallen_back && !state.keeps_tasks;
    return may_switch && has_dear_nodes ? Algorithm::astar : state.algorithm;
}

std::int64_t expansions_until_metering(const RunState& state) {
    const std::int64_t interval = std::max<std::int64_t>(state.turn_length / 8, 8192);
    return (state.search_left - 1) % interval + 1;
}

}  // namespace psearch
