#include <gmock/gmock.h>
#include <xxhash.h>

#include <random>

#include "psearch/results/run/batch_tracker.hpp"
#include "samples.hpp"
#include "support/in_folder.hpp"

namespace psearch::results {
namespace {

using testing::ElementsAre;

class Journals : public InFolder {
  protected:
    Journals() {
        heading.identity = {"tree --failing-rank 9", "abc", 20, 6, 0x1234567890, {{0, 6}}, 1};
        heading.heuristics = {"none", "manhattan"};
    }

    JournalWriter open(const RunSettings& as) const { return {path("j"), heading, as, read_journal(path("j"))}; }

    void record(const RunSettings& as, const std::vector<ResultBatch>& batches,
                const std::vector<Checkpoint>& checkpoints = {}) {
        JournalWriter journal = open(as);
        for (const Checkpoint& checkpoint : checkpoints) journal.add(checkpoint);
        for (const ResultBatch& batch : batches) journal.add(batch);
        journal.flush({});
    }

    /// The results that are recovered, without the pending ones.
    std::vector<std::string> recover(const std::optional<RunSettings>& as = std::nullopt) {
        std::vector<std::string> lines;
        BatchTracker tracker({{0, 6}}, into(lines));
        if (const std::optional<JournalContents> contents = read_journal(path("j"))) tracker.recover(*contents, as);
        items.clear();
        for (const WorkItem& item : tracker.work_items()) {
            items.push_back(std::to_string(item.range.begin) + "-" + std::to_string(item.range.end) + item.checkpoint);
        }
        tracker.release_all();
        std::erase_if(lines, [](const std::string& line) { return line.find("pending") != std::string::npos; });
        EXPECT_EQ(lines.size(), tracker.recovered());
        return lines;
    }

    JournalHeading heading;
    RunSettings settings{10, 1000, 2, "auto auto", true, false};
    std::vector<std::string> items;
};

TEST_F(Journals, CutAtAnyByteKeepTheWholeRecordsAndGoOn) {
    record(settings, {batch_of({4, 1})});
    const std::size_t first_end = read("j").size();
    record(settings, {batch_of({0})});
    const std::string whole = read("j");

    for (std::size_t size = 0; size < whole.size(); ++size) {
        write("j", whole.substr(0, size));
        record(settings, {batch_of({5})});
        if (size < first_end) {
            EXPECT_THAT(recover(), ElementsAre(sample_line(5))) << size;
        } else {
            EXPECT_THAT(recover(), ElementsAre(sample_line(1), sample_line(4), sample_line(5))) << size;
        }
    }
}

TEST_F(Journals, NeverGiveADamagedResult) {
    record(settings, {batch_of({0, 1}), batch_of({2})});
    const std::string whole = read("j");
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
        std::string damaged = whole;
        damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
        write("j", damaged);
        try {
            EXPECT_THAT(recover(), testing::IsSubsetOf({sample_line(0), sample_line(1)})) << bit;
        } catch (const UsageError& error) {
            EXPECT_THAT(error.what(), testing::StartsWith(path("j")));
        }
    }
}

// Checksums keep random damage from the parsers, so here each damaged record gets a right one.
TEST_F(Journals, WithArbitraryPayloadsAreReadOrRefused) {
    record(settings, {batch_of({0, 1, 3}), batch_of({2}, Status::timeout)}, {{4, 7, "state"}});
    const std::string whole = read("j");
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string bytes = whole;
        for (std::size_t at = bytes.find('\n') + 1; at < bytes.size();) {
            std::array<std::uint32_t, 2> size_and_kind{};
            std::memcpy(size_and_kind.data(), &bytes[at], 8);
            const auto [size, kind] = size_and_kind;
            if (random() % 3 == 0) bytes[at + 16 + random() % size] = static_cast<char>(random());
            const std::uint64_t sum = XXH3_64bits_withSeed(&bytes[at + 16], size, kind);
            std::memcpy(&bytes[at + 8], &sum, 8);
            at += 16 + size;
        }
        write("j", bytes);
        try {
            recover();
        } catch (const UsageError&) {
            ++refused;
        } catch (const Malformed&) {
            ++refused;
        }
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(2900)));
}

TEST_F(Journals, OfVersionOneStillOpen) {
    std::filesystem::copy_file(std::filesystem::path(SOURCE_FOLDER) / "version-1.journal", path("j"));
    EXPECT_EQ(read_journal(path("j"))->heading.identity.difference_from(heading.identity), "");
    EXPECT_THAT(recover(settings), ElementsAre(sample_line(0), sample_line(2, Status::timeout), sample_line(3)));
    EXPECT_THAT(items, ElementsAre("1-2", "5-6", "4-5state"));
}

TEST_F(Journals, OfALaterVersionOrAnotherProgramAreRefused) {
    for (const char* text : {"psearch journal 2\nmore", "Dear diary,\n"}) {
        write("j", text);
        EXPECT_THROW(read_journal(path("j")), UsageError);
    }
}

TEST_F(Journals, RetryOnlyWhatAHigherLimitCanHelp) {
    record(settings, {batch_of({0, 1, 2, 5}), batch_of({3}, Status::timeout), batch_of({4}, Status::out_of_memory)});
    const auto retried = [&](auto change) {
        RunSettings next = settings;
        change(next);
        recover(next);
        return items;
    };
    EXPECT_THAT(retried([](RunSettings&) {}), ElementsAre());
    EXPECT_THAT(retried([](RunSettings& next) { next.time_limit = 5, next.memory = 500; }), ElementsAre());
    EXPECT_THAT(retried([](RunSettings& next) { next.time_limit = 11; }), ElementsAre("3-4"));
    EXPECT_THAT(retried([](RunSettings& next) { next.memory = 1001; }), ElementsAre("4-5"));
    EXPECT_THAT(retried([](RunSettings& next) { next.ranks = 3; }), ElementsAre("4-5"));
    EXPECT_THAT(retried([](RunSettings& next) { next.method = "ida auto"; }), ElementsAre("3-5"));
}

TEST_F(Journals, PreferTheLatestResultThatWillDo) {
    RunSettings without_moves = settings;
    without_moves.moves = false;
    record(without_moves, {batch_of({0}), batch_of({1}, Status::unsolvable), batch_of({2}, Status::timeout)});
    record(settings, {batch_of({2})});
    EXPECT_THAT(recover(without_moves),
                ElementsAre(sample_line(0), sample_line(1, Status::unsolvable), sample_line(2)));
    EXPECT_THAT(recover(settings), ElementsAre(sample_line(1, Status::unsolvable), sample_line(2)));
}

TEST_F(Journals, PutUntriedInstancesBeforeInterruptedOnes) {
    record(settings, {batch_of({3})}, {{0, 5, "old"}, {3, 5, "done"}, {0, 7, "new"}});
    recover(settings);
    EXPECT_THAT(items, ElementsAre("1-3", "4-6", "0-1new"));
}

TEST_F(Journals, DoNotGrowWithCheckpoints) {
    std::vector<std::string> lines;
    JournalWriter journal = open(settings);
    BatchTracker tracker({{0, 6}}, into(lines));
    tracker.record_in(journal);
    tracker.add(batch_of({1}));
    for (int second = 0; second < 500; ++second) {
        tracker.add(Checkpoint{0, second, std::string(10'000, ' ') + std::to_string(second)});
        tracker.flush();
        ASSERT_LT(std::filesystem::file_size(path("j")), 1'100'000);
    }
    tracker.add(batch_of({2}));
    tracker.flush();
    EXPECT_THAT(recover(settings), ElementsAre(sample_line(1), sample_line(2)));
    EXPECT_THAT(items, ElementsAre("3-6", testing::EndsWith(" 499")));
}

TEST(Input, HashesDifferentlyInAnotherOrder) {
    Batch one;
    Batch other;
    for (const char* instance : {"ab", "cd"}) one.instances.add(instance);
    for (const char* instance : {"cd", "ab"}) other.instances.add(instance);
    EXPECT_NE(hash_of_input(one), hash_of_input(other));
}

}  // namespace
}  // namespace psearch::results
