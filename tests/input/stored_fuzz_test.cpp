// The files that psearch keeps for itself, once damaged, are refused or give nothing but what was stored.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>
#include <xxhash.h>

#include <filesystem>
#include <numeric>

#include "mutator.hpp"
#include "psearch/base/bytes.hpp"
#include "psearch/cluster/ledger.hpp"
#include "psearch/domain/path.hpp"
#include "psearch/heuristics/tables/table_file.hpp"

namespace psearch {
namespace {

using namespace cluster;

class StoredFuzz : public testing::Test {
  protected:
    ~StoredFuzz() override { std::filesystem::remove(path); }

    std::string stored() const {
        const File file(path, O_RDONLY);
        return file.read(0, file.size());
    }
    File store(std::string_view bytes) const {
        std::filesystem::remove(path);
        File file(path, O_RDWR | O_CREAT);
        file.write(bytes);
        return file;
    }

    std::string path = testing::TempDir() + "psearch-fuzz-" + std::to_string(getpid());
};

class JournalFuzz : public StoredFuzz {
  protected:
    static constexpr std::uint64_t instances = 12;

    JournalFuzz() {
        const Heading heading{{"tiles", "", infinite, instances, 99, {{0, 4}, {5, instances}}, 1}, 0, {"none"}, {}};
        Journal journal(path, heading, {60, 1U << 30U, 1, "auto auto", true, false}, std::nullopt);
        for (const std::uint64_t first : {6, 0, 9}) {
            Results results;
            for (std::uint64_t i = first; i < first + 3; ++i) {
                results.add({.index = i, .cost = cost_of(i), .status = Status::solved}, "U L");
            }
            journal.add(Parcel::of(results));
            journal.add(cluster::Checkpoint{3, static_cast<Cost>(first), "state"});
        }
        journal.flush({});
    }

    static Cost cost_of(std::uint64_t index) { return static_cast<Cost>(100 + index); }

    /// Does what `psearch results` does. False if the journal is refused.
    bool recover(std::string_view bytes, const ResultSink& sink) const try {
        store(bytes);
        const std::optional<History> history = read_journal(path);
        // A heading may rightly claim more instances than a quick test can list as pending.
        if (!history || history->heading.identity.instances > 100000) return false;
        Ledger ledger(history->heading.indices(), sink);
        ledger.recover(*history, std::nullopt);
        ledger.tasks();
        ledger.release_all();
        return true;
    } catch (const UsageError&) {
        return false;
    } catch (const Malformed&) {
        return false;
    }
};

TEST_F(JournalFuzz, DamageLosesResultsButChangesNone) {
    fuzz({stored()}, 2000, [&](const std::string& mutant) {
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
    struct Frame {
        std::uint32_t size;
        std::uint32_t kind;
        std::uint64_t checksum;
    };
    const std::string whole = stored();
    for (std::size_t at = whole.find('\n') + 1; at < whole.size();) {
        Frame frame{};
        std::memcpy(&frame, &whole[at], sizeof frame);
        const std::size_t end = at + sizeof frame + frame.size;
        fuzz({whole.substr(at + sizeof frame, frame.size)}, 500, [&](const std::string& payload) {
            const Frame mended{static_cast<std::uint32_t>(payload.size()), frame.kind,
                               XXH3_64bits_withSeed(payload.data(), payload.size(), frame.kind)};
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

TEST(Fuzz, TasksOfACheckpoint) {
    std::string sample;
    append_paths(std::vector<Path>{"abc", "abd", "x"}, sample);
    fuzz({sample}, 5000, [](const std::string& mutant) {
        try {
            for (const Path& path : read_paths(mutant)) EXPECT_LT(path.size(), mutant.size());
            return true;
        } catch (const std::runtime_error&) {
            return false;
        }
    });
}

TEST_F(StoredFuzz, OnlyAnUndamagedTableIsUsed) {
    const TableKey key{"a small table", 7};
    std::vector<std::uint8_t> entries(256);
    std::iota(entries.begin(), entries.end(), 0);
    write_table(path, key, entries);
    const std::string whole = stored();
    EXPECT_FALSE(read_table(path, {key.identity, 8}, entries));

    const auto is_used = [&](const std::string& bytes) {
        store(bytes);
        EXPECT_EQ(read_identity(path).find('\n'), std::string::npos);
        const bool used = read_table(path, key, entries);
        EXPECT_EQ(used, bytes == whole);
        EXPECT_EQ(map_table(path, key, entries.size()) != nullptr, used);
        return used;
    };
    fuzz({whole}, 2000, is_used);
    // Most of the header is padding, so its fields get a run of their own, at the file's right length.
    constexpr std::size_t fields = 64;
    fuzz({whole.substr(0, fields)}, 2000, [&](std::string start) {
        start.resize(fields);
        return is_used(start + whole.substr(fields));
    });
}

}  // namespace
}  // namespace psearch
