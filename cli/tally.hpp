// What a summary says of a batch's results.
#pragma once

#include <string>
#include <vector>

#include "progress.hpp"
#include "psearch/erasure/batch.hpp"

namespace psearch::cli {

class Tally {
  public:
    Tally() = default;
    /// From the `counts` of another.
    explicit Tally(std::vector<std::uint64_t> counts);

    void add(const Result& result) {
        ++counts_[static_cast<int>(result.status)];
        if (!is_proved(result.status)) note_bound(result);
    }

    /// By status.
    const std::vector<std::uint64_t>& counts() const { return counts_; }
    std::uint64_t operator[](Status status) const { return counts_[static_cast<int>(status)]; }
    /// The results that a higher --time-limit or --memory might prove.
    std::uint64_t limited() const { return (*this)[Status::timeout] + (*this)[Status::out_of_memory]; }
    bool is_all_proved() const { return limited() + (*this)[Status::out_of_range] + (*this)[Status::pending] == 0; }

    /// As in "7 solved, 3 too difficult".
    std::string show() const;
    /// Names the first instances that are out of range or pending, with the lower bounds that text results leave out.
    void show_bounds(Progress& progress) const;

  private:
    void note_bound(const Result& result);

    std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(status_names.size());
    std::vector<Result> out_of_range_;
    std::vector<Result> pending_;
};

}  // namespace psearch::cli
