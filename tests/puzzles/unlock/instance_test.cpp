// Reading, writing and generating instances, and the subsets that may be locked.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "psearch/domain/types.hpp"
#include "reference.hpp"
#include "unlock/pieces/relaxations.hpp"
#include "unlock/pieces/shape.hpp"

namespace psearch::unlock {
namespace {

using testing::HasSubstr;

Instance parsed(std::string_view text) {
    Reader reader(text, "in.txt");
    return read_instance(reader);
}

std::string fault_in(std::string_view text) {
    try {
        parsed(text);
    } catch (const UsageError& error) {
        return error.what();
    }
    return "no fault";
}

TEST(Input, TakesAnyIntegersWithinTheSpan) {
    const Instance expected = drawn({"B.", "AA"});
    EXPECT_EQ(parsed("2 1\n0 0\n1 0\n0 1\n"), expected);
    EXPECT_EQ(parsed("2 1\n-1 63\n0 63\n-1 64"), expected);
    EXPECT_EQ(parsed("2,1\r\n-900000000000;7 -899999999999;7\r\n\r\n-900000000000 8\r\n"), expected);
    EXPECT_EQ(parsed("2\n-31 -32\n32 31\n"), (Instance{{0, 0, 0}, {0, 63, 63}}));
}

TEST(Input, NamesEachFault) {
    EXPECT_THAT(fault_in("1 1\n3 4\n3 4\n"), testing::AllOf(HasSubstr("in.txt:3:"), HasSubstr("two cells at 3 4")));
    EXPECT_THAT(fault_in("2\n0 0\n64 0\n"), HasSubstr("span more than 64"));
    EXPECT_THAT(fault_in("2\n0 0\n0 -64\n"), HasSubstr("span more than 64"));
    EXPECT_THAT(fault_in("2\n900000000000000000 0\n-900000000000000000 0\n"), HasSubstr("span more than 64"));
    EXPECT_THAT(fault_in("1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n"), HasSubstr("17 pieces, but the limit is 16"));
    EXPECT_THAT(fault_in("1 0\n0 0\n"), HasSubstr("a piece of 0 cells"));
    EXPECT_THAT(fault_in("-3\n"), HasSubstr("a piece of -3 cells"));
    EXPECT_THAT(fault_in("4000 97\n"), HasSubstr("more cells than the 4096"));
    EXPECT_THAT(fault_in("1 900000000000000000\n"), HasSubstr("more cells than the 4096"));
    EXPECT_THAT(fault_in("1 2\n0 0\n1 1\n2 2 2\n"), HasSubstr("a cell of piece 2, but the line has 3 numbers"));
    EXPECT_THAT(fault_in("1\n0 0 1 1\n"), HasSubstr("more cells than the 1 that"));
    EXPECT_THAT(fault_in("1 1\n0 0\n"), HasSubstr("a cell's x and y"));
}

bool is_connected(const Shape& shape) {
    std::set<std::pair<int, int>> rest;
    for (const PieceCell& cell : shape.cells) rest.emplace(cell.x, cell.y);
    std::vector reached{rest.extract(rest.begin()).value()};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const Offset step : steps) {
            const std::pair beside{reached[i].first + step.x, reached[i].second + step.y};
            if (rest.erase(beside) != 0) reached.push_back(beside);
        }
    }
    return rest.empty();
}

TEST(Generator, MakesConnectedPiecesThatAreNotApartAndReadsThemBack) {
    Random random(1);
    for (const auto& [pieces, side] : {std::pair{1, 2}, {2, 3}, {3, 10}, {4, 4}, {16, 8}, {2, 64}, {16, 64}}) {
        for (int round = 0; round < 10; ++round) {
            const Instance instance = random_instance(random, pieces, side);
            ASSERT_EQ(count_pieces(instance), pieces);
            const auto shapes = shapes_of(instance);
            EXPECT_TRUE(std::all_of(shapes.begin(), shapes.begin() + pieces, is_connected));
            for (const PieceCell& cell : instance) ASSERT_LT(std::max(cell.x, cell.y), side);
            EXPECT_EQ(parsed(write_instance(instance)), instance);
            if (side > 10) continue;
            const Reference reference(instance);
            EXPECT_EQ(reference.apart(reference.start()), pieces == 1);
        }
    }
}

TEST(Generator, GivesTheSameInstanceOnEveryPlatform) {
    Random random(1);
    EXPECT_EQ(write_instance(random_instance(random, 2, 3)), "2 5\n1 1\n1 0\n0 2\n1 2\n2 2\n2 1\n2 0\n");
}

std::vector<int> sizes_of_suspects(const Instance& instance) {
    std::vector<int> sizes;
    std::uint64_t cursor = 0;
    while (const auto suspect = next_relaxation(instance, cursor)) sizes.push_back(count_pieces(*suspect));
    return sizes;
}

TEST(Suspects, LeaveOutSubsetsThatAPieceSlidesOutOf) {
    EXPECT_THAT(sizes_of_suspects(drawn({"ABCD", "EFGH", "IJKL", "MNOP"})), testing::IsEmpty());
    EXPECT_THAT(sizes_of_suspects(drawn({"A"})), testing::IsEmpty());
}

TEST(Suspects, StartWithAJamAndThenGrow) {
    const Instance jam = drawn({"AAA", "ABA", "AAA"});
    const Instance loose = drawn({"AAAA", "AB.A", "AAAA"});
    EXPECT_THAT(sizes_of_suspects(joined(loose, drawn({"A"}), 9, 9)), testing::ElementsAre(2));
    EXPECT_THAT(sizes_of_suspects(joined(joined(joined(jam, jam, 4, 4), loose, 8, 8), drawn({"A"}), 20, 20)),
                testing::ElementsAre(4, 2, 2, 2, 4, 4, 4, 6));
}

}  // namespace
}  // namespace psearch::unlock
