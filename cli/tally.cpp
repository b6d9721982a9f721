#include "tally.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "review/saved_result.hpp"

namespace psearch::cli {

Tally::Tally(std::vector<std::uint64_t> counts) : counts_(std::move(counts)) { counts_.resize(status_names.size()); }

void Tally::note_bound(const Result& result) {
    constexpr std::size_t most_named = 10;
    if (result.status == Status::out_of_range && out_of_range_.size() < most_named) out_of_range_.push_back(result);
    if (result.status == Status::pending && result.cost > 0 && pending_.size() < most_named) pending_.push_back(result);
}

std::string Tally::show() const {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
        const std::string_view word = static_cast<Status>(i) < Status::over_limit ? status_names[i] : status_texts[i];
        if (counts_[i] > 0) parts.push_back(fmt::format("{} {}", counts_[i], word));
    }
    return parts.empty() ? "nothing to solve" : fmt::format("{}", fmt::join(parts, ", "));
}

void Tally::show_bounds(Progress& progress) const {
    for (const Result& result : out_of_range_) {
        progress.warn(
            fmt::format("instance {} costs {} or more, which is out of range: a solution may have 32,000 moves, or "
                        "with move costs may cost 500,000,000",
                        result.index + 1, result.cost));
    }
    if (const std::uint64_t unnamed = (*this)[Status::out_of_range] - out_of_range_.size(); unnamed > 0) {
        progress.warn(fmt::format("{} more are out of range", unnamed));
    }
    for (const Result& result : pending_) {
        progress.say(fmt::format("instance {} is pending, and costs {} or more", result.index + 1, result.cost));
    }
}

}  // namespace psearch::cli
