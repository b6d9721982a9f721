#include "psearch/results/order/ranges.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "psearch/domain/types.hpp"

namespace psearch::results {

std::uint64_t count(const Ranges& ranges) {
    std::uint64_t sum = 0;
    for (const Range& range : ranges) sum += range.size();
    return sum;
}

Ranges merged(Ranges ranges) {
    std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.begin < b.begin; });
    Ranges joined;
    for (const Range& range : ranges) {
        if (range.begin >= range.end) continue;
        if (joined.empty() || joined.back().end < range.begin) joined.push_back(range);
        joined.back().end = std::max(joined.back().end, range.end);
    }
    return joined;
}

Ranges intersection(const Ranges& a, const Ranges& b) {
    Ranges both;
    for (auto one = a.begin(), other = b.begin(); one != a.end() && other != b.end();) {
        const Range overlap{std::max(one->begin, other->begin), std::min(one->end, other->end)};
        if (overlap.begin < overlap.end) both.push_back(overlap);
        ++(one->end < other->end ? one : other);
    }
    return both;
}

bool contains(const Ranges& ranges, std::uint64_t index) {
    const auto range = std::partition_point(ranges.begin(), ranges.end(), [&](Range r) { return r.end <= index; });
    return range != ranges.end() && range->begin <= index;
}

Ranges part_of(const Ranges& ranges, std::uint32_t shard, std::uint32_t shards) {
    const std::uint64_t total = count(ranges);
    const auto start = [&](std::uint64_t part) { return total / shards * part + std::min(part, total % shards); };
    const Range places{start(shard), start(shard + 1)};

    Ranges part;
    std::uint64_t place = 0;
    for (const Range& range : ranges) {
        const std::uint64_t from = std::max(places.begin, place);
        const std::uint64_t to = std::min(places.end, place + range.size());
        if (from < to) part.push_back({range.begin + from - place, range.begin + to - place});
        place += range.size();
    }
    return part;
}

Ranges select_instances(const std::optional<Ranges>& only, std::uint64_t instances) {
    if (!only) return merged({{0, instances}});
    Ranges selection = merged(*only);
    if (selection.empty()) throw UsageError("--only: no instance is selected");
    if (const std::uint64_t last = selection.back().end; last > instances) {
        throw UsageError(fmt::format("--only: there is no instance {}, as the input has {}", last, instances));
    }
    return selection;
}

}  // namespace psearch::results
