#include "psearch/results/order/result_batch.hpp"

#include <algorithm>
#include <numeric>

namespace psearch::results {
namespace {

/// A result is stored as the number of indices skipped since the one before, and then these fields.
void result_fields(auto& result, auto& moves, auto& archive) {
    archive(result.status, result.cost, result.algorithm, result.heuristic, result.expanded, result.generated,
            result.seconds, moves);
}

}  // namespace

[[gnu::flatten]] ResultBatch ResultBatch::encode(const Results& results) {
    if (results.size() == 0) return {};
    std::vector<std::uint32_t> order(results.size());
    std::iota(order.begin(), order.end(), 0);
    const auto earlier = [&](std::uint32_t a, std::uint32_t b) {
        return results.list[a].index < results.list[b].index;
    };
    if (!std::is_sorted(order.begin(), order.end(), earlier)) std::sort(order.begin(), order.end(), earlier);

    Serializer serializer;
    std::uint64_t following = 0;
    for (const std::uint32_t place : order) {
        const Result& result = results.list[place];
        const std::string_view moves = results.moves[place];
        serializer(result.index - following);
        result_fields(result, moves, serializer);
        following = result.index + 1;
    }
    return {{results.list[order.front()].index, following}, results.size(), std::move(serializer).take()};
}

[[gnu::flatten]] bool ResultBatchReader::next() {
    if (deserializer_.at_end()) return false;
    std::uint64_t skipped = 0;
    deserializer_(skipped);
    result_fields(result_, moves_, deserializer_);
    result_.index = following_ + skipped;
    if (result_.index + 1 <= following_ || result_.status == Status::pending || result_.cost < 0 ||
        static_cast<std::size_t>(result_.status) >= status_names.size() ||
        static_cast<std::size_t>(result_.algorithm) >= algorithm_names().size()) {
        throw Malformed();
    }
    following_ = result_.index + 1;
    return true;
}

}  // namespace psearch::results
