#include "psearch/results/generation/cost_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace psearch::results {

std::size_t CostFilter::next_round_size() const {
    const double likely =
        1.1 * static_cast<double>(wanted_ - kept_) * static_cast<double>(tried_ + 1) / static_cast<double>(kept_ + 1);
    // A rate from few candidates is unreliable, so rounds grow step by step, and slowly until the first match.
    const std::uint64_t most = std::clamp<std::uint64_t>(kept_ == 0 ? tried_ : 64 * tried_, 16, 1U << 20U);
    return static_cast<std::size_t>(std::min(likely, static_cast<double>(most)));
}

bool CostFilter::keeps(const Result& result) {
    constexpr std::uint64_t default_tries = 100'000;
    if (result.status == Status::out_of_range) throw std::runtime_error("a candidate's cost is out of range");
    if (result.status == Status::timeout)
        throw std::runtime_error("a candidate could not be solved within the time limit");
    if (result.status == Status::pending) throw std::runtime_error("the search for candidates was stopped");
    if (!is_proved(result.status)) throw std::runtime_error("a candidate could not be solved within --memory");
    ++tried_;
    if (result.status == Status::solved && result.cost >= range_.least) {
        ++kept_;
        return true;
    }
    if (result.status == Status::solved) {
        ++cheaper_;
        seen_ = {std::min(seen_.least, result.cost), std::max(seen_.most, result.cost)};
    }
    if (tried_ / (kept_ + 1) >= tries_.value_or(default_tries) || is_far_above_sample()) give_up();
    return false;
}

std::string CostFilter::progress() const { return fmt::format("kept {} of {} candidates", kept_, tried_); }

/// Hard candidates take long, so it does not wait for a range that lies above the first thousand by more than their
/// spread.
bool CostFilter::is_far_above_sample() const {
    return !tries_ && kept_ == 0 && cheaper_ == 1000 && range_.least - seen_.most > seen_.most - seen_.least;
}

void CostFilter::give_up() const {
    std::string misses;
    if (cheaper_ > 0) misses += fmt::format("; {} cost {} to {}", cheaper_, seen_.least, seen_.most);
    if (const std::uint64_t rest = tried_ - kept_ - cheaper_; rest > 0) {
        misses += fmt::format("; {} had no solution{}", rest,
                              range_.most == infinite ? "" : fmt::format(" within {}", range_.most));
    }
    throw UsageError(
        fmt::format("--cost: gave up ({}{}); change the range, steer with --scramble or the "
                    "domain's options, or raise --tries",
                    progress(), misses));
}

}  // namespace psearch::results
