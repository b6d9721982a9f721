// Checkpoints and cached tables, once damaged, are refused or give nothing but what was stored.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <numeric>

#include "psearch/base/file.hpp"
#include "psearch/domain/path.hpp"
#include "psearch/heuristics/tables/table_file.hpp"
#include "support/mutator.hpp"

namespace psearch {
namespace {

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
