#include "psearch/solver/instance/run_state.hpp"

#include <gtest/gtest.h>

namespace psearch {
namespace {

/// The heuristics are none, the space's own, and two levels of tables.
const Method automatic{
    .first_algorithm = Algorithm::ida, .chooses_algorithm = true, .own_heuristic = 1, .first_table = 2};

PhaseReport with_tables(int level, std::size_t sums = 1) {
    return {.is_space_shared = true, .least_table_level = level, .greatest_table_level = level, .table_sums = sums};
}

RunState searching(const Method& method = automatic) {
    return next_state(initial_state(method, {}), PhaseReport(), method);
}

RunState reviewing(RunState state, const Method& method = automatic) {
    state = next_state(state, PhaseReport{.expansions = state.search_left}, method);
    EXPECT_EQ(state.phase, Phase::reviewing);
    return state;
}

RunState out_of_memory(RunState state, const Method& method) {
    state = next_state(state, std::nullopt, method);
    EXPECT_EQ(state.phase, Phase::releasing);
    state = next_state(state, PhaseReport{.lower_bound = 17}, method);
    EXPECT_EQ(state.phase, Phase::out_of_memory);
    return state;
}

TEST(RunState, ATurnLastsUntilItsExpansionsAreUsedAndThenDoubles) {
    RunState state = next_state(searching(), PhaseReport{.expansions = first_turn - 1}, automatic);
    EXPECT_EQ(state.phase, Phase::searching);
    EXPECT_EQ(state.search_left, 1);
    state = next_state(reviewing(state), PhaseReport(), automatic);
    EXPECT_EQ(state.phase, Phase::searching);
    EXPECT_EQ(state.search_left, 2 * first_turn);
}

TEST(RunState, TheProverGetsEqualTurnsAtFirstAndLaterAnEighth) {
    RunState state = searching();
    for (const std::int64_t share : {256, 512, 1024, 2048, 2048, 2048, 2048, 4096, 8192}) {
        state = next_state(reviewing(state), PhaseReport{.prover_has_work = true}, automatic);
        ASSERT_EQ(state.prover_left, share);
        state = next_state(state, PhaseReport{.expansions = share - 1, .prover_has_work = true}, automatic);
        EXPECT_EQ(state.phase, Phase::proving);
        state = next_state(state, PhaseReport{.expansions = 1, .prover_has_work = true}, automatic);
        EXPECT_EQ(state.phase, Phase::searching);
    }
}

TEST(RunState, AProverWithNothingLeftGivesUpItsTurn) {
    const RunState proving = next_state(reviewing(searching()), PhaseReport{.prover_has_work = true}, automatic);
    EXPECT_EQ(next_state(proving, PhaseReport{.expansions = 3}, automatic).phase, Phase::searching);
}

/// A search with a sharpened heuristic that has proved 40, at the start of the baseline's first turn.
RunState comparing() {
    RunState state = searching();
    state.lower_bound = 40;
    state.sharpening = Sharpening::on_trial;
    state.heuristic = automatic.first_table - 1;
    while (state.phase == Phase::searching) state = next_state(reviewing(state), PhaseReport(), automatic);
    EXPECT_EQ(state.phase, Phase::comparing);
    EXPECT_EQ(state.baseline_left, 2048);
    return state;
}

TEST(RunState, ASharpenedHeuristicIsDroppedWhenTheBaselineProvesMore) {
    const RunState state = next_state(comparing(), PhaseReport{.expansions = 100, .baseline_bound = 41}, automatic);
    EXPECT_EQ(state.sharpening, Sharpening::dropped);
    EXPECT_EQ(state.phase, Phase::starting);
    EXPECT_EQ(state.lower_bound, 41);
}

TEST(RunState, TheBaselineEndsOnlyWhenItEndsATurnFarBehind) {
    const auto after = [](std::int64_t expansions, Cost bound) {
        return next_state(comparing(), PhaseReport{.expansions = expansions, .baseline_bound = bound}, automatic);
    };
    EXPECT_EQ(after(2048, 40).sharpening, Sharpening::on_trial);
    EXPECT_EQ(after(2048, 30).sharpening, Sharpening::on_trial);
    EXPECT_EQ(after(2047, 29).phase, Phase::comparing);
    EXPECT_EQ(after(2048, 29).sharpening, Sharpening::kept);
    EXPECT_EQ(after(2048, 29).phase, Phase::searching);
}

TEST(RunState, NoSolutionIsUnsolvableOnlyWithoutACostLimit) {
    const PhaseReport exhausted{.verdict = Verdict::exhausted, .lower_bound = infinite};
    EXPECT_EQ(next_state(searching(), exhausted, automatic).status, Status::unsolvable);
    Method limited = automatic;
    limited.max_cost = 20;
    const RunState state = next_state(searching(), exhausted, limited);
    EXPECT_EQ(state.status, Status::over_limit);
    EXPECT_EQ(state.lower_bound, 21);
}

TEST(RunState, AVerdictGoesBeforeATimeout) {
    PhaseReport report{.lower_bound = 9, .timed_out = true};
    EXPECT_EQ(next_state(searching(), report, automatic).status, Status::timeout);
    EXPECT_EQ(next_state(searching(), report, automatic).lower_bound, 9);
    report = PhaseReport::merge(report, {.verdict = Verdict::solved});
    EXPECT_EQ(next_state(searching(), report, automatic).status, Status::solved);
}

TEST(RunState, TablesAreTakenUpAfterTheFirstTurn) {
    RunState state = next_state(initial_state(automatic, {}), with_tables(1), automatic);
    EXPECT_EQ(state.heuristic, 1);
    state = next_state(reviewing(state), with_tables(1), automatic);
    ASSERT_EQ(state.phase, Phase::starting);
    state = next_state(state, with_tables(1), automatic);
    EXPECT_EQ(state.heuristic, 3);
    EXPECT_EQ(state.algorithm, Algorithm::ida);
}

TEST(RunState, TablesThatOnlySomeRanksHaveAreNotUsed) {
    const RunState is_long{.algorithm = Algorithm::ida, .turn_length = 2 * first_turn};
    EXPECT_EQ(choose_heuristic(is_long, with_tables(0), automatic), 2);
    EXPECT_EQ(choose_heuristic(is_long, PhaseReport::merge(with_tables(0), with_tables(1)), automatic), 1);
}

TEST(RunState, NamedTablesAreAwaitedAndIfTheyDoNotFitThatIsOutOfMemory) {
    Method named = automatic;
    named.named_heuristic = 3;
    const RunState start = initial_state(named, {});
    PhaseReport report = with_tables(no_tables);
    EXPECT_EQ(next_state(start, report, named).phase, Phase::out_of_memory);
    report.awaits_named_tables = true;
    EXPECT_EQ(next_state(start, report, named).phase, Phase::starting);
    EXPECT_EQ(next_state(start, with_tables(1), named).heuristic, 3);
}

TEST(RunState, ThreeSumsSwitchToAStarUntilMemoryRunsOut) {
    RunState state{.algorithm = Algorithm::ida, .turn_length = 2 * first_turn};
    EXPECT_EQ(next_state(state, with_tables(0, 2), automatic).algorithm, Algorithm::ida);
    state = next_state(state, with_tables(0, 3), automatic);
    EXPECT_EQ(state.algorithm, Algorithm::astar);

    state = next_state(fall_back(out_of_memory(state, automatic), automatic), with_tables(0, 3), automatic);
    EXPECT_EQ(state.phase, Phase::searching);
    EXPECT_EQ(state.algorithm, Algorithm::ida);
    EXPECT_EQ(state.lower_bound, 17);
    EXPECT_EQ(fall_back(out_of_memory(state, automatic), automatic).status, Status::out_of_memory);
}

TEST(RunState, ANamedAlgorithmDoesNotFallBack) {
    const Method astar{.first_algorithm = Algorithm::astar};
    const RunState state = fall_back(out_of_memory(searching(astar), astar), astar);
    EXPECT_EQ(state.status, Status::out_of_memory);
    EXPECT_EQ(state.lower_bound, 17);
}

TEST(RunState, TasksAreKeptOnceASearchIsLongOrWasResumedWithThem) {
    EXPECT_FALSE(next_state(searching(), PhaseReport{.work = 1 * work_per_second}, automatic).keeps_tasks);
    EXPECT_TRUE(next_state(searching(), PhaseReport{.work = 3 * work_per_second}, automatic).keeps_tasks);
    const Method prefers_astar{.first_algorithm = Algorithm::astar, .chooses_algorithm = true};
    const RunState resumed = initial_state(prefers_astar, {.lower_bound = 40, .mid_iteration = true});
    EXPECT_TRUE(resumed.keeps_tasks);
    EXPECT_EQ(resumed.algorithm, Algorithm::ida);
}

TEST(RunState, MeteringPointsDoNotDependOnWhereSlicesEnd) {
    RunState state{.turn_length = 1 << 20, .search_left = 1 << 20};
    const std::int64_t point = state.search_left - expansions_until_metering(state);
    EXPECT_EQ(point, 7 << 17);
    for (; state.search_left > point; state.search_left -= 9973) {
        EXPECT_EQ(state.search_left - expansions_until_metering(state), point);
    }
}

}  // namespace
}  // namespace psearch
