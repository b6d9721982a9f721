#include "psearch/results/order/reorder_buffer.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "samples.hpp"

namespace psearch::results {
namespace {

using testing::ElementsAre;

std::vector<std::uint64_t> listed(const Ranges& ranges) {
    std::vector<std::uint64_t> indices;
    for (const Range& range : ranges) {
        for (std::uint64_t index = range.begin; index < range.end; ++index) indices.push_back(index);
    }
    return indices;
}

TEST(Ranges, MergeWhatOverlapsOrTouches) {
    EXPECT_THAT(merged({{8, 9}, {0, 3}, {5, 5}, {2, 4}, {7, 8}, {1, 2}}), ElementsAre(Range{0, 4}, Range{7, 9}));
}

TEST(Ranges, ShardsAreConsecutiveAndEven) {
    const Ranges ranges{{0, 1}, {4, 11}, {20, 25}};
    for (std::uint32_t shards = 1; shards < 20; ++shards) {
        std::vector<std::uint64_t> joined;
        for (std::uint32_t shard = 0; shard < shards; ++shard) {
            const std::vector<std::uint64_t> part = listed(part_of(ranges, shard, shards));
            EXPECT_THAT(part.size(), testing::AnyOf(13 / shards, 13 / shards + 1));
            joined.insert(joined.end(), part.begin(), part.end());
        }
        EXPECT_EQ(joined, listed(ranges));
    }
}

TEST(Ranges, ASelectionIsMergedAndWithinTheBatch) {
    EXPECT_THAT(select_instances(std::nullopt, 5), ElementsAre(Range{0, 5}));
    EXPECT_THAT(select_instances(Ranges{{3, 5}, {0, 1}, {2, 3}}, 5), ElementsAre(Range{0, 1}, Range{2, 5}));
    EXPECT_THROW(select_instances(Ranges{{3, 6}}, 5), UsageError);
    EXPECT_THROW(select_instances(Ranges{}, 5), UsageError);
}

TEST(ReorderBuffer, RestoresTheOrderInMemoryAndThroughTheDisk) {
    const Ranges ranges{{3, 200}, {1000, 1001}, {1ULL << 33U, (1ULL << 33U) + 100}};
    std::vector<std::string> expected;
    for (const std::uint64_t index : listed(ranges)) expected.push_back(sample_line(index));

    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        std::vector<std::uint64_t> left = listed(ranges);
        std::shuffle(left.begin(), left.end(), random);
        std::vector<std::string> lines;
        ReorderBuffer buffer(ranges, into(lines), seed % 3 * 1500);
        while (!left.empty()) {
            const auto from = left.end() - std::min<std::ptrdiff_t>(std::ssize(left), 1 + random() % 40);
            buffer.add(batch_of({from, left.end()}));
            left.erase(from, left.end());
            buffer.release();
        }
        EXPECT_EQ(lines, expected) << "seed " << seed;
    }
}

TEST(ReorderBuffer, ReleasesWhatIsDueAndWhatWaitedBehindAGap) {
    std::vector<std::string> lines;
    ReorderBuffer buffer({{0, 4}}, into(lines));
    buffer.add(batch_of({2, 0}));
    buffer.release();
    EXPECT_THAT(lines, ElementsAre(sample_line(0)));
    buffer.fill_gap({.index = 1});
    EXPECT_THAT(lines, ElementsAre(sample_line(0), sample_line(1, Status::pending), sample_line(2)));
    EXPECT_EQ(buffer.next_index(), 3);
    EXPECT_FALSE(buffer.holds_results());
}

}  // namespace
}  // namespace psearch::results
