#include "psearch/results/journal/records.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace psearch::results {

std::string RunIdentity::difference_from(const RunIdentity& other) const {
    if (domain != other.domain) return fmt::format("'{}', not '{}'", domain, other.domain);
    if (build != other.build) return "another build of the plug-in";
    if (instances != other.instances || input_hash != other.input_hash) return "other input";
    if (max_cost != other.max_cost) {
        return fmt::format("--max-cost {}", max_cost == infinite ? "none" : std::to_string(max_cost));
    }
    if (selection != other.selection) return "another --only";
    if (shards != other.shards) return fmt::format("{} shards, not {}", shards, other.shards);
    return "";
}

std::uint64_t hash_of_input(const Batch& batch) {
    // A sum of hashes seeded by place still depends on the order, and its terms do not wait for one another.
    std::uint64_t sum = 0;
    const auto mix = [&](std::string_view item, std::uint64_t seed) {
        if (!item.empty()) sum += XXH3_64bits_withSeed(item.data(), item.size(), seed * 0x9E3779B97F4A7C15);
    };
    for (std::size_t i = 0; i < batch.size(); ++i) mix(batch.instances[i], 2 * i);
    for (std::size_t i = 0; i < batch.ids.size(); ++i) mix(batch.ids[i], 2 * i + 1);
    return sum;
}

bool RunSettings::accepts(const Result& result, const RunSettings& earlier) const {
    switch (result.status) {
        case Status::solved: return earlier.moves || !moves;
        case Status::timeout: return method == earlier.method && time_limit <= earlier.time_limit;
        case Status::out_of_memory:
            return method == earlier.method && memory <= earlier.memory &&
                   memory * ranks <= earlier.memory * earlier.ranks;
        case Status::out_of_range: return method == earlier.method;
        default: return true;
    }
}

}  // namespace psearch::results
