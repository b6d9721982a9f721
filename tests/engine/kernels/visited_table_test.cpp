#include "psearch/kernels/visited_table.hpp"

#include <gtest/gtest.h>

#include <random>
#include <thread>
#include <unordered_map>

#include "psearch/domain/types.hpp"

namespace psearch {
namespace {

struct Price {
    std::uint16_t value;
    Cost cost() const { return value; }
};

template <class Key>
struct Offer {
    Key state;
    std::uint16_t price;
    Price entry() const { return {price}; }
};

/// Keys that differ in their last word only.
template <class Key>
Key key_of(std::uint64_t number) {
    Key key{};
    key.back() = number;
    return key;
}

template <class Key>
class VisitedTableOf : public testing::Test {};
using Keys = testing::Types<std::array<std::uint64_t, 1>, std::array<std::uint64_t, 5>>;
TYPED_TEST_SUITE(VisitedTableOf, Keys);

TYPED_TEST(VisitedTableOf, KeepsTheCheapestOfferAndAcceptsItOnceWhileThreadsGrowIt) {
    using Table = VisitedTable<TypeParam, Price>;
    for (const int threads : {1, 2, 8}) {
        Memory memory(std::size_t{1} << 30U);
        Table table(memory, threads);
        if (threads > 1) table.split();
        std::vector<std::vector<Offer<TypeParam>>> offered(threads);
        std::vector<std::vector<Offer<TypeParam>>> accepted(threads);
        const auto insert = [&](int thread) {
            std::mt19937_64 random(thread);
            typename Table::Scratch scratch(memory);
            Buffer<Offer<TypeParam>> group(memory);
            while (std::ssize(offered[thread]) < 400'000 / threads) {
                group.resize(random() % 700);
                for (auto& offer : group)
                    offer = {key_of<TypeParam>(random() % 150'000), static_cast<std::uint16_t>(random() % 5)};
                offered[thread].insert(offered[thread].end(), group.begin(), group.end());
                table.keep_cheaper(group, scratch, threads > 1);
                accepted[thread].insert(accepted[thread].end(), group.begin(), group.end());
            }
        };
        {
            std::vector<std::jthread> workers(threads);
            for (int thread = 0; thread < threads; ++thread) workers[thread] = std::jthread(insert, thread);
        }

        std::unordered_map<std::uint64_t, Cost> cheapest;
        for (const auto& offers : offered) {
            for (const auto& offer : offers) {
                Cost& known = cheapest.try_emplace(offer.state.back(), infinite).first->second;
                known = std::min<Cost>(known, offer.price);
            }
        }
        std::size_t winners = 0;
        for (const auto& offers : accepted) {
            for (const auto& offer : offers) winners += offer.price == cheapest.at(offer.state.back());
        }
        EXPECT_EQ(winners, cheapest.size());
        EXPECT_EQ(table.size(), cheapest.size());
        for (std::uint64_t number = 0; number < 160'000; ++number) {
            const auto found = table.find(key_of<TypeParam>(number));
            ASSERT_EQ(found ? found->cost() : infinite, cheapest.contains(number) ? cheapest[number] : infinite);
        }
    }
}

TEST(VisitedTable, StaysWholeWhenMemoryRunsOut) {
    using Key = std::array<std::uint64_t, 1>;
    for (const std::size_t limit : {300'000, 500'000, 700'000, 900'000, 1'100'000, 3'000'000}) {
        Memory memory(limit);
        VisitedTable<Key, Price> table(memory, 1);
        VisitedTable<Key, Price>::Scratch scratch(memory);
        Buffer<Offer<Key>> group(memory);
        std::uint64_t entered = 0;
        const auto fill = [&] {
            for (;; ++entered) {
                group.resize(1);
                group[0] = {{entered}, 1};
                table.keep_cheaper(group, scratch, false);
            }
        };
        EXPECT_THROW(fill(), std::bad_alloc);
        EXPECT_LE(memory.peak(), limit);
        for (std::uint64_t number = 0; number < entered; ++number) ASSERT_TRUE(table.find({number}));
    }
}

}  // namespace
}  // namespace psearch
