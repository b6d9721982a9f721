#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "psearch/heuristics/tables/cache.hpp"
#include "puzzles/sliding/plain.hpp"

namespace plain {
namespace {

using namespace psearch;
namespace fs = std::filesystem;

/// With each board's distance as the limit, a table that overestimates anywhere on the way loses the solution.
void expect_admissible(const Game& game, int radius, std::size_t one_in) {
    std::map<int, std::vector<Board>> at_distance;
    std::size_t seen = 0;
    for (const auto& [board, distance] : game.distances(radius)) {
        if (seen++ % one_in == 0) at_distance[distance].push_back(board);
    }
    const fs::path cache = fs::temp_directory_path() / ("psearch-tables-test-" + std::to_string(getpid()));
    for (const char* heuristic : {"small", "medium"}) {
        Settings exact = settings(Algorithm::ida, heuristic, 2);
        exact.cache.folder = cache;
        for (const auto& [distance, boards] : at_distance) {
            exact.max_cost = distance;
            EXPECT_THAT(costs(solve(*game.puzzle, game.batch(boards), exact)), testing::Each(distance)) << heuristic;
        }
    }
    fs::remove_all(cache);
}

TEST(Tables, NeverExceedTheExhaustiveDistance) {
    expect_admissible(triangle(4), infinite, 1);
    expect_admissible(triangle(5), 22, 23);
    expect_admissible(triangle(6), 14, 7);
    expect_admissible(tiles(3, 3, true), infinite, 17);
    expect_admissible(tiles(2, 4), infinite, 3);
    expect_admissible(tiles(4, 3, true), 18, 11);
    expect_admissible(tiles(4, 4), 14, 7);
}

TEST(Tables, OfOneBitAnEntryAgreeWithThoseOfBytes) {
    const Game game = tiles(4, 4, true);
    const Batch batch = game.generate(12, 60);
    const auto expected = costs(solve(*game.puzzle, batch, settings(Algorithm::ida, "medium")));
    EXPECT_EQ(costs(solve(*game.puzzle, batch, settings(Algorithm::ida, "large", 2))), expected);
}

class Cache : public testing::Test {
  protected:
    Cache() { chosen.cache.folder = folder / "cache"; }
    ~Cache() override { fs::remove_all(folder); }

    /// The count of expansions changes with almost any entry of a table.
    void expect_same_search() const { EXPECT_EQ(solve(*game.puzzle, batch, chosen).list[0].expanded, expanded); }
    std::vector<CachedTable> tables() const { return list_tables(chosen.cache.folder); }
    static std::string contents(const fs::path& file) {
        std::ifstream in(file, std::ios::binary);
        return {std::istreambuf_iterator<char>(in), {}};
    }

    fs::path folder = fs::temp_directory_path() / ("psearch-cache-test-" + std::to_string(getpid()));
    Game game = tiles(4, 4);
    Batch batch = game.generate(1, 50);
    Settings chosen = settings(Algorithm::ida, "small");
    std::uint64_t expanded = solve(*game.puzzle, batch, chosen).list[0].expanded;
};

TEST_F(Cache, RebuildsWhatIsShortDamagedOrForeign) {
    expect_same_search();
    ASSERT_EQ(tables().size(), 4);
    const std::string file = tables()[0].file;
    const std::string whole = contents(file);
    std::vector<std::string> spoilt{"", whole.substr(0, whole.size() - 1), whole + "x", contents(tables()[1].file)};
    for (const std::size_t place :
         {std::size_t{3}, std::size_t{16}, std::size_t{41}, std::size_t{60}, whole.size() / 2}) {
        spoilt.push_back(whole);
        spoilt.back()[place] ^= 1;
    }
    for (const std::string& bytes : spoilt) {
        std::ofstream(file, std::ios::binary) << bytes;
        expect_same_search();
        EXPECT_EQ(contents(file), whole);
    }
}

TEST_F(Cache, ServesBothGoalsAndBuildersThatRace) {
    chosen.ranks_on_host = 4;
    {
        std::array<std::jthread, 4> ranks;
        for (std::jthread& rank : ranks) {
            rank =
                std::jthread([&] { EXPECT_EQ(solve(*tiles(4, 4).puzzle, batch, chosen).list[0].expanded, expanded); });
        }
    }
    const Game turned = tiles(4, 4, true);
    solve(*turned.puzzle, turned.generate(1, 20), chosen);
    EXPECT_EQ(std::distance(fs::directory_iterator(chosen.cache.folder), {}), 4);
}

TEST_F(Cache, CostsOnlyTimeWhenItCannotBeWritten) {
    fs::create_directories(folder);
    std::ofstream(chosen.cache.folder) << "a file in the folder's place";
    expect_same_search();
}

TEST_F(Cache, StaysWithinItsLimitAndRemovesOnlyItsOwnFiles) {
    const fs::path cache = chosen.cache.folder;
    fs::create_directories(cache);
    std::ofstream(cache / "0123456789abcdef.node7.part") << "left by a killed build";
    fs::last_write_time(cache / "0123456789abcdef.node7.part",
                        fs::file_time_type::clock::now() - std::chrono::hours(2));
    std::ofstream(cache / "notes.table") << "someone's own";
    chosen.cache.limit = 120'000;
    expect_same_search();
    std::uint64_t used = 0;
    for (const CachedTable& table : tables()) used += table.bytes;
    EXPECT_THAT(used, testing::AllOf(testing::Gt(0), testing::Le(chosen.cache.limit)));
    EXPECT_FALSE(fs::exists(cache / "0123456789abcdef.node7.part"));
    EXPECT_EQ(clear_tables(cache), used);
    EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(cache), {}), testing::ElementsAre(cache / "notes.table"));
}

TEST_F(Cache, IsTheSameWhateverTheThreads) {
    chosen.heuristic = "medium";
    std::vector<std::map<std::string, std::string>> builds;
    for (const int threads : {1, 8}) {
        clear_tables(chosen.cache.folder);
        chosen.threads = threads;
        ASSERT_TRUE(Solver(*game.puzzle, chosen).build_tables());
        builds.emplace_back();
        for (const CachedTable& table : tables()) builds.back()[table.identity] = contents(table.file);
    }
    EXPECT_EQ(builds[0].size(), 3);
    EXPECT_TRUE(builds[0] == builds[1]);
}

TEST_F(Cache, IsLeftAloneByAnEasyBoardAndFilledByAHardBatch) {
    chosen = settings(Algorithm::automatic, "auto");
    chosen.cache.folder = folder / "cache";
    solve(*game.puzzle, game.generate(1, 8), chosen);
    EXPECT_FALSE(fs::exists(chosen.cache.folder));
    solve(*game.puzzle, game.generate(4, std::nullopt), chosen);
    EXPECT_FALSE(tables().empty());
}

}  // namespace
}  // namespace plain
