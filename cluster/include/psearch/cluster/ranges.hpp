// Sets of instances, by their indices.
#pragma once

#include <cstdint>
#include <vector>

namespace psearch::cluster {

/// The indices [begin, end), from 0.
struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    bool operator==(const Range&) const = default;
    static void fields(auto& self, auto& archive) { archive(self.begin, self.end); }
};

using Ranges = std::vector<Range>;

std::uint64_t count(const Ranges& ranges);
/// The same indices in ascending order, each once.
Ranges merged(Ranges ranges);
/// Both must be merged.
Ranges intersection(const Ranges& a, const Ranges& b);
inline bool includes(const Ranges& whole, const Ranges& part) { return intersection(whole, part) == part; }
/// The ranges must be merged.
bool contains(const Ranges& ranges, std::uint64_t index);
/// Part `shard` of `shards` consecutive parts whose sizes differ by one at most.
Ranges part_of(const Ranges& ranges, std::uint32_t shard, std::uint32_t shards);

}  // namespace psearch::cluster
