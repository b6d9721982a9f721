// Made-up results, and ways to compare them.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "psearch/results/order/result_batch.hpp"

namespace psearch::results {

/// A result all of whose fields follow from its index.
inline Result sample(std::uint64_t index, Status status = Status::solved) {
    return {index,
            index * 1000,
            index << 40U,
            static_cast<float>(index) / 8,
            static_cast<Cost>(index % 300),
            status,
            Algorithm::ida,
            static_cast<std::uint8_t>(index % 3)};
}

inline std::string sample_moves(std::uint64_t index) { return std::string(index % 5, 'U'); }

inline std::string line_of(const Result& r, std::string_view moves) {
    return (testing::Message() << r.index << ' ' << name_of(r.status) << ' ' << r.cost << ' ' << name_of(r.algorithm)
                               << ' ' << +r.heuristic << ' ' << r.expanded << ' ' << r.generated << ' ' << r.seconds
                               << ' ' << moves)
        .GetString();
}

inline std::string sample_line(std::uint64_t index, Status status = Status::solved) {
    return status == Status::pending ? line_of({.index = index}, "")
                                     : line_of(sample(index, status), sample_moves(index));
}

inline ResultBatch batch_of(const std::vector<std::uint64_t>& indices, Status status = Status::solved) {
    Results results;
    for (const std::uint64_t index : indices) results.add(sample(index, status), sample_moves(index));
    return ResultBatch::encode(results);
}

/// A sink that keeps its results as lines.
inline auto into(std::vector<std::string>& lines) {
    return [&lines](const Result& result, std::string_view moves) { lines.push_back(line_of(result, moves)); };
}

}  // namespace psearch::results
