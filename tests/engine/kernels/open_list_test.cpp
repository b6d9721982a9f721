#include "psearch/kernels/best_first/open_list.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <new>

#include "psearch/domain/random.hpp"

namespace psearch {
namespace {

using Node = std::uint64_t;
using Nodes = std::vector<Node>;

/// The contract, for tie-breaks that are small enough to have a stack each.
class OpenListModel {
  public:
    std::size_t size() const { return nodes_.size(); }
    Cost least_priority() const { return nodes_.empty() ? infinite : nodes_.begin()->first.first; }

    void push(Cost priority, Cost tie_break, Node node) {
        const std::pair key(priority, tie_break);
        nodes_.emplace_hint(nodes_.lower_bound(key), key, node);  // before its equals
    }
    Nodes take(Cost priority, std::size_t most) {
        Nodes taken;
        while (taken.size() < most && least_priority() <= priority) {
            taken.push_back(nodes_.extract(nodes_.begin()).mapped());
        }
        return taken;
    }

  private:
    std::multimap<std::pair<Cost, Cost>, Node> nodes_;
};

template <class List>
Nodes take(List& list, Cost priority, std::size_t most) {
    Buffer<Node> taken(Memory::unlimited());
    list.take(priority, most, taken);
    return {taken.begin(), taken.end()};
}

/// The order within one call of `take` is not promised.
Nodes sorted(Nodes nodes) {
    std::sort(nodes.begin(), nodes.end());
    return nodes;
}

template <class WideCosts>
class OpenListWith : public testing::Test {
  protected:
    using List = OpenList<Node, WideCosts::value>;
    static constexpr Cost exact_tie_breaks = WideCosts::value ? 16 : 64;
    static constexpr Cost any_priority = infinite - 1;
};
using CostWidths = testing::Types<std::false_type, std::true_type>;
TYPED_TEST_SUITE(OpenListWith, CostWidths);

TYPED_TEST(OpenListWith, AgreesWithTheModelOnRandomOperations) {
    Random random(1);
    typename TestFixture::List list(Memory::unlimited());
    Node next = 0;
    // Few keys fill many pages of a stack; many keys collide in the cache of buckets.
    for (const Cost priorities : {1, 3, 40, infinite}) {
        for (const Cost tie_breaks : {1, TestFixture::exact_tie_breaks}) {
            OpenListModel model;
            list.clear();
            for (int round = 0; round < 100; ++round) {
                for (int pushes = random.below(600); pushes > 0; --pushes, ++next) {
                    const Cost priority = random.below(priorities);
                    const Cost tie_break = random.below(tie_breaks);
                    list.push(priority, tie_break, next);
                    model.push(priority, tie_break, next);
                }
                for (const int most : {0, 1, random.below(20), random.below(700)}) {
                    const Cost priority = random.below(priorities);
                    ASSERT_EQ(sorted(take(list, priority, most)), sorted(model.take(priority, most)));
                    ASSERT_EQ(list.size(), model.size());
                    ASSERT_EQ(list.least_priority(), model.least_priority());
                }
            }
        }
    }
}

TYPED_TEST(OpenListWith, LargeTieBreaksMayShareAStackButAreNeverReversed) {
    typename TestFixture::List list(Memory::unlimited());
    Nodes increasing;
    for (Cost tie_break = 0; tie_break < infinite; tie_break += 1 + tie_break / 20) increasing.push_back(tie_break);
    // The last pushed comes first within a stack, so this order comes back sorted whichever of them share one.
    for (auto node = increasing.rbegin(); node != increasing.rend(); ++node)
        list.push(7, static_cast<Cost>(*node), *node);
    for (const Node node : increasing) ASSERT_EQ(take(list, 7, 1), Nodes{node});
}

TYPED_TEST(OpenListWith, APushThatRunsOutOfMemoryChangesNothing) {
    // The limits and the keys vary whether a bucket, a page or the first block is what cannot be had.
    for (std::size_t limit = 0; limit < 120'000; limit += 4'000) {
        for (const Cost priorities : {2, 100'000}) {
            Memory memory(limit);
            typename TestFixture::List list(memory);
            OpenListModel model;
            const auto push_until_full = [&] {
                for (Node node = 0;; ++node) {
                    const Cost priority = priorities - 1 - static_cast<Cost>(node % priorities);  // a new one is least
                    list.push(priority, 0, node);
                    model.push(priority, 0, node);
                }
            };
            ASSERT_THROW(push_until_full(), std::bad_alloc);
            ASSERT_EQ(list.size(), model.size());
            ASSERT_EQ(list.least_priority(), model.least_priority());
            ASSERT_EQ(sorted(take(list, TestFixture::any_priority, limit)),
                      sorted(model.take(TestFixture::any_priority, limit)));
        }
    }
}

TYPED_TEST(OpenListWith, ReusesTheMemoryOfTakenNodes) {
    Memory memory(100'000);
    typename TestFixture::List list(memory);
    for (Cost priority = 0; priority < 1000; ++priority) {
        for (Node node = 0; node < 300; ++node) list.push(priority, 0, node);
        ASSERT_EQ(take(list, priority, 300).size(), 300U);
    }
}

TYPED_TEST(OpenListWith, ClearingALargeListGivesItsMemoryBack) {
    Memory memory(std::size_t{64} << 20U);
    typename TestFixture::List list(memory);
    while (memory.peak() < memory.limit() / 3) list.push(0, 0, 0);
    list.clear();
    EXPECT_LT(memory.limit() - memory.available(), 10'000U);
    list.push(0, 0, 42);
    EXPECT_EQ(take(list, 0, 2), Nodes{42});
}

}  // namespace
}  // namespace psearch
