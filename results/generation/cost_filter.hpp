// Chooses, among solved random candidates, those whose optimal cost lies in a range: `generate --cost`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "psearch/erasure/batch.hpp"

namespace psearch::results {

/// Both ends are included.
struct CostRange {
    Cost least = 0;
    Cost most = infinite;
};

/// Judges candidates in order, and by their optimal costs alone, so that threads, memory and the size of a round never
/// change the outcome.
class CostFilter {
  public:
    /// It gives up below one match in `tries` candidates. By default that is 100,000, or sooner for a range that is far
    /// above all the costs seen.
    CostFilter(CostRange range, std::uint64_t wanted, std::optional<std::uint64_t> tries)
        : range_(range), wanted_(wanted), tries_(tries) {}

    bool has_enough() const { return kept_ == wanted_; }
    /// How many candidates to solve next: enough for the rest, at the rate of matches so far.
    std::size_t next_round_size() const;
    /// `result` is that of the next candidate, under the cost limit `range.most`. Throws UsageError when it gives up,
    /// and std::runtime_error for a result that is not proved.
    bool keeps(const Result& result);
    /// As in "kept 3 of 500 candidates".
    std::string progress() const;

  private:
    bool is_far_above_sample() const;
    [[noreturn]] void give_up() const;

    CostRange range_;
    std::uint64_t wanted_;
    std::optional<std::uint64_t> tries_;
    std::uint64_t tried_ = 0;
    std::uint64_t kept_ = 0;
    std::uint64_t cheaper_ = 0;    // candidates below the range
    CostRange seen_{infinite, 0};  // among those
};

}  // namespace psearch::results
