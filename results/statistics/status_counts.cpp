#include "psearch/results/statistics/status_counts.hpp"

#include <numeric>

namespace psearch::results {

StatusCounts::StatusCounts(std::vector<std::uint64_t> by_status) : counts_(std::move(by_status)) {
    counts_.resize(status_names.size());
}

std::uint64_t StatusCounts::total() const { return std::reduce(counts_.begin(), counts_.end()); }

void StatusCounts::keep_example(const Result& result) {
    if (result.status == Status::out_of_range && out_of_range_.size() < most_examples) out_of_range_.push_back(result);
    if (result.status == Status::pending && result.cost > 0 && pending_.size() < most_examples)
        pending_.push_back(result);
}

}  // namespace psearch::results
