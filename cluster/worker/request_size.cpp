#include "psearch/cluster/worker/request_size.hpp"

#include <algorithm>

namespace psearch::cluster {

void RequestSizer::note_assignment(std::uint64_t instances) {
    last_assigned_ = instances;
    assigned_ += instances;
    is_waiting_ = false;
}

std::uint64_t RequestSizer::next_request(std::uint64_t queued, Clock::time_point now) {
    constexpr std::chrono::duration<double> target_duration{0.1};
    constexpr double fastest_growth = 8;  // a few easy instances must not fetch a huge share of hard ones
    if (is_waiting_ || queued > last_assigned_ / 2) return 0;

    const std::uint64_t begun = assigned_ - std::min(assigned_, queued);
    double instances = fastest_growth * static_cast<double>(last_assigned_);
    if (assigned_ > 0 && now > last_asked_) {
        const double since = static_cast<double>(begun) - static_cast<double>(begun_when_asked_);
        instances = std::clamp(since * (target_duration / (now - last_asked_)), 0.0, instances);
    }
    is_waiting_ = true;
    last_asked_ = now;
    begun_when_asked_ = begun;
    return std::max(threads_, static_cast<std::uint64_t>(instances));
}

}  // namespace psearch::cluster
