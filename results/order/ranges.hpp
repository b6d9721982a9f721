// Sets of instances, as ranges of their indices in the batch.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace psearch::results {

/// The indices [begin, end), from 0.
struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
    bool operator==(const Range&) const = default;
    static void fields(auto& self, auto& archive) { archive(self.begin, self.end); }
};

/// Called merged if the ranges ascend, and none is empty or touches the next.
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

/// `only`, merged, or else the whole batch. Throws UsageError if `only` is empty or reaches beyond the batch.
Ranges select_instances(const std::optional<Ranges>& only, std::uint64_t instances);

}  // namespace psearch::results
