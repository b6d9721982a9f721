#include "psearch/results/journal/journal_paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "psearch/results/files/paths.hpp"

namespace psearch::results {

namespace fs = std::filesystem;

std::string journal_path(const std::string& output) { return follow_links(output) + ".journal"; }

std::string shard_path(const std::string& output, std::uint32_t shard, std::uint32_t shards) {
    return fmt::format("{}.shard-{}-of-{}", follow_links(output), shard, shards);
}

std::vector<std::string> shard_paths(const std::string& output) {
    const fs::path target = follow_links(output);
    const std::string stem = target.filename();
    std::vector<std::string> paths;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(target.has_parent_path() ? target.parent_path() : ".", ignored)) {
        const std::string name = entry.path().filename();
        unsigned shard = 0;
        unsigned shards = 0;
        if (name.starts_with(stem) && std::sscanf(&name[stem.size()], ".shard-%9u-of-%9u", &shard, &shards) == 2 &&
            shard_path(output, shard, shards).ends_with(name)) {
            paths.push_back(shard_path(output, shard, shards));
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::vector<std::string> journal_paths(const std::string& output) {
    std::vector<std::string> paths = shard_paths(output);
    std::error_code ignored;
    if (fs::exists(journal_path(output), ignored)) paths.push_back(journal_path(output));
    return paths;
}

}  // namespace psearch::results
