// How many of a batch's results have each status.
#pragma once

#include <vector>

#include "psearch/erasure/batch.hpp"

namespace psearch::results {

class StatusCounts {
  public:
    /// Text results leave out lower bounds, so this many results with one are kept for a summary to name.
    static constexpr std::size_t most_examples = 10;

    StatusCounts() = default;
    explicit StatusCounts(std::vector<std::uint64_t> by_status);

    void add(const Result& result) {
        ++counts_[static_cast<int>(result.status)];
        if (!is_proved(result.status)) keep_example(result);
    }

    std::uint64_t operator[](Status status) const { return counts_[static_cast<int>(status)]; }
    const std::vector<std::uint64_t>& by_status() const { return counts_; }
    std::uint64_t total() const;
    /// The results that a higher limit of time or memory might prove.
    std::uint64_t limited() const { return (*this)[Status::timeout] + (*this)[Status::out_of_memory]; }
    bool is_all_proved() const { return limited() + (*this)[Status::out_of_range] + (*this)[Status::pending] == 0; }

    const std::vector<Result>& first_out_of_range() const { return out_of_range_; }
    /// Only those with a lower bound above 0.
    const std::vector<Result>& first_pending() const { return pending_; }

  private:
    void keep_example(const Result& result);

    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(status_names.size());
    std::vector<Result> out_of_range_;
    std::vector<Result> pending_;
};

}  // namespace psearch::results
