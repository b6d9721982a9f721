#include "psearch/results/formats/result_reader.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/fault.hpp"

namespace psearch::results {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each result as "index status cost [moves]".
std::vector<std::string> read_all(std::string_view text) {
    ResultReader reader(TextSource(text, "f"));
    std::vector<std::string> all;
    for (SavedResult result; reader.next(result);) {
        all.push_back(fmt::format("{} {} {}{}", result.index, name_of(result.status), result.cost,
                                  result.has_moves ? " [" + result.moves + "]" : ""));
    }
    return all;
}

std::string fault_of(std::string_view text) {
    return fault_in([&] { read_all(text); });
}

TEST(ResultReader, ReadsEveryStatusAsText) {
    EXPECT_THAT(read_all("3\n2 UL DR\n0\n-1\ntoo difficult\ntimeout\nout of memory\npending\n"),
                ElementsAre("1 solved 3", "2 solved 2 [UL DR]", "3 solved 0", "4 unsolvable 0", "5 over_limit 0",
                            "6 timeout 0", "7 out_of_memory 0", "8 pending 0"));
    EXPECT_THAT(read_all(""), ElementsAre());
}

TEST(ResultReader, AcceptsTextAsPeopleSaveIt) {
    for (const std::string_view text : {
             "\uFEFF2 1U 2R\r\ntoo difficult\r\n",
             "2 1U 2R\rtoo difficult",
             "# run 1\n\n  2  1U\t2R \n\nToo  Difficult # why?\n",
             "cost,moves\n2,1U,2R,,\ntoo,difficult,,\n,,,\n",
             "\"2\";\"1U 2R\"\n\"too difficult\"\n",
             "2.0\u00A01U\u00A02R # short\ntoo difficult\n",
         }) {
        EXPECT_THAT(read_all(text), ElementsAre("1 solved 2 [1U 2R]", "2 over_limit 0")) << text;
    }
}

TEST(ResultReader, KeepsTheSignsInAPluginsMoves) {
    EXPECT_THAT(read_all("2 (1,2)  #3\n"), ElementsAre("1 solved 2 [(1,2) #3]"));
}

TEST(ResultReader, ReadsJsonInAnySpelling) {
    for (
        const std::string_view text : {
            R"({"index":7,"id":"b","status":"solved","cost":2,"moves":["DL","UR"],"algorithm":"ida","heuristic":"h","expanded":4,"generated":9,"seconds":0.000002})",
            R"( { "seconds": 2e-6, "moves": ["\u0044L", "UR"], "cost": 2.0, "status": "solved", "index": 7, "id": "b", "expanded": 4, "algorithm": "ida", "heuristic": "h", "lower_bound": null, "later": {"a": []} } )",
        }) {
        EXPECT_THAT(read_all(text), ElementsAre("7 solved 2 [DL UR]"));
        SavedResult result;
        ResultReader(TextSource(text, "f")).next(result);
        EXPECT_EQ(std::tie(result.id, result.algorithm, result.heuristic, result.expanded, result.seconds),
                  std::tuple("b", "ida", "h", 4, 0.000002));
    }
    EXPECT_THAT(read_all("{\"index\":2,\"status\":\"timeout\",\"lower_bound\":41}\r\n\n"
                         R"({"status":"solved","cost":0,"moves":[]})"),
                ElementsAre("2 timeout 41", "2 solved 0 []"));
}

TEST(ResultReader, TakesNumbersAsNamesAndKeepsLargeCountsExact) {
    SavedResult result;
    const std::string_view line = R"({"id":17,"status":"solved","cost":2,"moves":[3,-1],"expanded":9007199254740993})";
    ASSERT_TRUE(ResultReader(TextSource(line, "f")).next(result));
    EXPECT_EQ(std::tie(result.id, result.moves, result.expanded), std::tuple("17", "3 -1", 9007199254740993U));
}

TEST(ResultReader, RefusesALineOfOverAMillionValues) {
    const auto line_with = [](int values) {
        std::string line = R"({"status":"pending","later":[0)";
        for (int i = 1; i < values; ++i) line += ",0";
        return line + "]}";
    };
    EXPECT_THAT(read_all(line_with(999'000)), ElementsAre("1 pending 0"));
    EXPECT_THAT(fault_of(line_with(1'001'000)), HasSubstr("f:1: expected one whole JSON object"));
}

TEST(ResultReader, NamesTheLineAndTheCause) {
    EXPECT_THAT(fault_of("3\n\ntoo hard\n"), HasSubstr("f:3: expected a cost or a status"));
    EXPECT_THAT(fault_of("Case 1: 3\nCase 2: 4\n"), HasSubstr("f:1: expected a cost or a status"));
    EXPECT_THAT(fault_of("#REF!,UL\n3\n"), HasSubstr("f:1: expected a cost or a status"));
    EXPECT_EQ(fault_of("-2"), "f:1: \"-2\" is no cost");
    EXPECT_EQ(fault_of("-1 UL"), "f:1: -1 is followed by \"UL\"");
    EXPECT_THAT(fault_of("{\"index\":1,\"status\":\"pending\"}\n{\"index\":2,\"stat"),
                HasSubstr("f:2: expected one whole"));
    EXPECT_THAT(fault_of("[\n{}]"), HasSubstr("one object a line"));
    EXPECT_THAT(fault_of(R"({"index":18446744073709551615,"status":"pending"})"), HasSubstr("\"index\" must be"));
    EXPECT_THAT(fault_of(R"({"index":0,"status":"pending"})"), HasSubstr("counts from 1"));
    EXPECT_THAT(fault_of(R"({"index":1,"status":"done"})"), HasSubstr("\"status\" must be one of solved"));
    EXPECT_THAT(fault_of(R"({"index":1,"status":"solved"})"), HasSubstr("\"cost\" must be given"));
    EXPECT_THAT(fault_of(R"({"index":1,"status":"solved","cost":-3})"), HasSubstr("\"cost\" must be a whole number"));
    EXPECT_THAT(fault_of("{\"id\":" + std::string(100000, '[') + std::string(100000, ']') + R"(,"status":"pending"})"),
                HasSubstr("\"id\" must be a string, but is an array"));
}

}  // namespace
}  // namespace psearch::results
