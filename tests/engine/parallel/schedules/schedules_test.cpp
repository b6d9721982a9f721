// The engine's parallel protocols under a seeded scheduler that delays, reorders and injects faults.
//
//     PSEARCH_SCHEDULES=100000 schedules_test                                      # a long run
//     PSEARCH_FIRST_SEED=N PSEARCH_SCHEDULES=1 schedules_test --gtest_filter=*Random*   # repeats the one with seed N
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "verdict.hpp"

namespace psearch::simulation {
namespace {

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
    const char* const value = std::getenv(name);
    return value == nullptr ? otherwise : std::stoull(value);
}

testing::AssertionResult is_sound(const Scenario& scenario, const JobRecord& record) {
    const char* const violation = find_violation(scenario, record);
    if (violation == nullptr) return testing::AssertionSuccess();
    return testing::AssertionFailure() << violation << "\n" << describe(scenario);
}

/// Repeats a scenario with one more fault, at each passage of the site in turn. Up to that fault the schedule is the
/// same, so every point in it is tried.
void sweep(const Scenario& scenario, Fault fault) {
    const JobRecord original = simulate(scenario);
    ASSERT_TRUE(is_sound(scenario, original));
    Scenario faulty = scenario;
    faulty.faults.emplace_back();
    for (fault.rank = 0; fault.rank < scenario.ranks(); ++fault.rank) {
        const int passages = original.passages[fault.rank][static_cast<int>(fault.site)];
        for (fault.passage = 0; fault.passage < passages; ++fault.passage) {
            faulty.faults.back() = fault;
            const JobRecord record = simulate(faulty);
            ASSERT_TRUE(is_sound(faulty, record));
            ASSERT_FALSE(record.injections.empty()) << describe(faulty);
        }
    }
}

TEST(Schedules, ASeedRepeatsItsSchedule) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const JobRecord first = simulate(random_scenario(seed));
        const JobRecord second = simulate(random_scenario(seed));
        ASSERT_EQ(first.points, second.points) << "seed " << seed;
        ASSERT_EQ(first.passages, second.passages) << "seed " << seed;
    }
}

TEST(Schedules, RandomJobsEndAndAgree) {
    const std::uint64_t first_seed = setting("PSEARCH_FIRST_SEED", 0);
    const std::uint64_t schedules = setting("PSEARCH_SCHEDULES", 10000);
    SiteCounts injections{};
    std::uint64_t most_points = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + schedules; ++seed) {
        const Scenario scenario = random_scenario(seed);
        const JobRecord record = simulate(scenario);
        ASSERT_TRUE(is_sound(scenario, record));
        for (const Injection& injection : record.injections) ++injections[static_cast<int>(injection.site)];
        most_points = std::max(most_points, record.points);
    }
    std::cout << schedules << " schedules of up to " << most_points << " points. Faults injected:\n";
    for (std::size_t site = 0; site < site_names.size(); ++site) {
        std::cout << "  " << site_names[site] << ": " << injections[site] << '\n';
        EXPECT_TRUE(injections[site] != 0 || schedules < 1000) << "no fault struck at " << site_names[site];
    }
}

TEST(Schedules, AFaultAtAnyPointReachesEveryRank) {
    using enum WorkloadKind;
    for (const WorkloadKind workload : {hash_distributed, task_stealing, frontier, traversal}) {
        for (const int ranks : {1, 3}) {
            const Scenario scenario = small_scenario(ranks, workload, ranks);
            for (std::size_t number = 0; number < site_names.size(); ++number) {
                const auto site = static_cast<Site>(number);
                ASSERT_NO_FATAL_FAILURE(sweep(scenario, {.site = site, .exception = Exception::bad_alloc}));
                if (site == Site::exchange || site == Site::allocation) continue;  // there the kind makes no difference
                ASSERT_NO_FATAL_FAILURE(sweep(scenario, {.site = site, .exception = Exception::runtime_error}));
            }
        }
    }
}

TEST(Schedules, ASecondFaultAtAnyPointDoesNotUpsetTheHandlingOfTheFirst) {
    for (const Exception first : {Exception::bad_alloc, Exception::runtime_error}) {
        Scenario scenario = small_scenario(0, WorkloadKind::hash_distributed, 3);
        scenario.faults.push_back({.site = Site::step, .rank = 1, .passage = 1, .exception = first});
        for (std::size_t site = 0; site < site_names.size(); ++site) {
            ASSERT_NO_FATAL_FAILURE(sweep(scenario, {.site = static_cast<Site>(site)}));
        }
    }
}

TEST(Schedules, MemoryThatRunsOutForGoodLeavesNoRankWaiting) {
    sweep(small_scenario(0, WorkloadKind::task_stealing, 3), {.site = Site::allocation, .repeats = 1'000'000});
}

}  // namespace
}  // namespace psearch::simulation
