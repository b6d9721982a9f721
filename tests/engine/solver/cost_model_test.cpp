#include "psearch/solver/cost/cost_model.hpp"

#include <gtest/gtest.h>

#include <set>

namespace psearch {
namespace {

constexpr Work second = work_per_second;

/// Three levels that cost 1, 10 and 100 seconds to build and a hundredth of that to load, and take 1, 10 and 100 MB.
TableChoices three_levels(const std::set<int>& cached = {}, std::size_t available = 1'000'000'000) {
    const auto cost_of_level = [cached](int level) {
        const double size = std::pow(10, level);
        return TableCost{size * second / (cached.contains(level) ? 100 : 1), static_cast<std::size_t>(size * 1e6)};
    };
    return {no_tables, 3, available, [cached](int level) { return cached.contains(level); }, cost_of_level};
}

TEST(CostModel, OneInstanceBuysTheTablesThatItsOwnWorkPaysFor) {
    for (const auto& [seconds, level] : {std::pair{0.9, no_tables}, {1.0, 0}, {9.9, 0}, {10.0, 1}, {500.0, 2}}) {
        const WorkRecord record{.long_work = seconds * second};
        EXPECT_EQ(table_level_worth_buying({record}, three_levels()), level) << seconds;
    }
}

TEST(CostModel, ABatchBuysAheadOnlyAsFarAsItsLongSearchesBearOut) {
    const WorkRecord record{.finished = 9, .long_work = 1 * second};
    EXPECT_EQ(table_level_worth_buying({record, 1, 1'000'000}, three_levels()), 0);  // a rent of 1 + 4 / 2
    EXPECT_EQ(table_level_worth_buying({record, 9, 1'000'000}, three_levels()), 1);  // 1 + 36 / 2
    EXPECT_EQ(table_level_worth_buying({record, 9, 100}, three_levels()), 0);        // 1 + 10 / 2
}

TEST(CostModel, ACachedLevelIsBoughtOverADearerOneBelowIt) {
    const WorkRecord record{.long_work = 2 * second};
    EXPECT_EQ(table_level_worth_buying({record}, three_levels({2})), 2);
}

TEST(CostModel, TablesThatDoNotFitAreNotBought) {
    const WorkRecord record{.long_work = 1000 * second};
    EXPECT_EQ(table_level_worth_buying({record}, three_levels({2}, 50'000'000)), 1);
}

class PerimeterPurchase : public testing::Test {
  protected:
    /// A thousand instances of depth 14 have taken a tenth of a second, and the layers double.
    PerimeterPurchase() {
        record.finished = 1000;
        record.work_by_depth[14] = 0.1 * second;
        while (sizes.radius() < 10) sizes.known.push_back(2 * sizes.known.back());
    }

    WorkRecord record;
    LayerSizes sizes;
    PerimeterChoices choices{.present = &sizes, .available_bytes = 1'000'000'000};
};

TEST_F(PerimeterPurchase, GrowsToTheDepthOfTheInstancesAndNoFurther) {
    EXPECT_EQ(perimeter_radius_worth_buying({record, 0, 100'000}, choices), 14);
}

TEST_F(PerimeterPurchase, DoesNotGrowAtTheEndOfTheBatch) {
    EXPECT_EQ(perimeter_radius_worth_buying({record, 0, 0}, choices), 0);
    EXPECT_EQ(perimeter_radius_worth_buying({record, 0, 0}, {}), 0);
}

TEST_F(PerimeterPurchase, StaysWithinTheMemoryAndTheCostLimit) {
    choices.max_radius = 13;
    EXPECT_EQ(perimeter_radius_worth_buying({record, 0, 100'000}, choices), 13);
    choices.available_bytes = std::size_t{40} << 13U;  // 40 bytes for each state within 12 moves
    EXPECT_EQ(perimeter_radius_worth_buying({record, 0, 100'000}, choices), 12);
}

}  // namespace
}  // namespace psearch
