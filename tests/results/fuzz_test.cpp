// Damaged results files and journals are refused, or give nothing but what was written.
#include <gmock/gmock.h>
#include <xxhash.h>

#include "psearch/base/bytes.hpp"
#include "psearch/results/journal/framing.hpp"
#include "psearch/results/run/batch_tracker.hpp"
#include "psearch/results/statistics/summary.hpp"
#include "support/fault.hpp"
#include "support/in_folder.hpp"
#include "support/mutator.hpp"

namespace psearch::results {
namespace {

std::vector<std::string> results_samples() {
    return {
        "3 DL UL UR\n-1\ntoo difficult\n0\n", "cost,moves\r\n2,1U,2R\r\nout of memory\r\n",
        R"({"index":1,"id":"9","status":"solved","cost":2,"moves":["DL","UL"],"algorithm":"ida","heuristic":"h","expanded":4,"generated":9,"seconds":0.000002})",
        R"({"index":2,"status":"timeout","lower_bound":44,"seconds":1.5})"};
}

TEST(Fuzz, Results) {
    fuzz(results_samples(), 20000, [](const std::string& mutant) {
        return accepts([&] {
            ResultReader reader(TextSource(mutant, "f"));
            EXPECT_LE(summarize(reader).bars.size(), 120);
        });
    });
}

class JournalFuzz : public InFolder {
  protected:
    static constexpr std::uint64_t instances = 12;

    JournalFuzz() {
        const JournalHeading heading{
            {"tiles", "", infinite, instances, 99, {{0, 4}, {5, instances}}, 1}, 0, {"none"}, {}};
        JournalWriter journal(path("j"), heading, {60, 1U << 30U, 1, "auto auto", true, false}, std::nullopt);
        for (const std::uint64_t first : {6, 0, 9}) {
            Results results;
            for (std::uint64_t i = first; i < first + 3; ++i) {
                results.add({.index = i, .cost = cost_of(i), .status = Status::solved}, "U L");
            }
            journal.add(ResultBatch::encode(results));
            journal.add(Checkpoint{3, static_cast<Cost>(first), "state"});
        }
        journal.flush({});
    }

    static Cost cost_of(std::uint64_t index) { return static_cast<Cost>(100 + index); }

    /// Does what `psearch results` does. False if the journal is refused.
    bool recover(std::string_view bytes, const ResultSink& sink) const try {
        write("j", std::string(bytes));
        const std::optional<JournalContents> contents = read_journal(path("j"));
        // A heading may rightly claim more instances than a quick test can list as pending.
        if (!contents || contents->heading.identity.instances > 100000) return false;
        BatchTracker tracker(contents->heading.indices(), sink);
        tracker.recover(*contents, std::nullopt);
        tracker.work_items();
        tracker.release_all();
        return true;
    } catch (const UsageError&) {
        return false;
    } catch (const Malformed&) {
        return false;
    }
};

TEST_F(JournalFuzz, DamageLosesResultsButChangesNone) {
    fuzz({read("j")}, 2000, [&](const std::string& mutant) {
        std::vector<std::uint64_t> indices;
        const bool accepted = recover(mutant, [&](const Result& result, std::string_view moves) {
            indices.push_back(result.index);
            if (result.status == Status::pending) return;
            EXPECT_EQ(std::tuple(result.status, result.cost, moves),
                      std::tuple(Status::solved, cost_of(result.index), "U L"));
        });
        if (accepted) {
            EXPECT_THAT(indices, testing::ElementsAre(0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11));
        }
        return accepted;
    });
}

// Checksums stop nearly all damage, so the parser behind them is reached by mending them.
TEST_F(JournalFuzz, DamageWithARightChecksumIsSurvived) {
    const std::string whole = read("j");
    for (std::size_t at = whole.find('\n') + 1; at < whole.size();) {
        RecordHeader header{};
        std::memcpy(&header, &whole[at], sizeof header);
        const std::size_t end = at + sizeof header + header.size;
        fuzz({whole.substr(at + sizeof header, header.size)}, 500, [&](const std::string& payload) {
            const RecordHeader mended{
                static_cast<std::uint32_t>(payload.size()), header.kind,
                XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<std::uint64_t>(header.kind))};
            std::uint64_t following = 0;
            return recover(whole.substr(0, at).append(bytes_of(mended)) + payload + whole.substr(end),
                           [&](const Result& result, std::string_view) {
                               EXPECT_GE(result.index, std::exchange(following, result.index + 1));
                               EXPECT_LE(result.status, Status::pending);
                           });
        });
        at = end;
    }
}

}  // namespace
}  // namespace psearch::results
