#include "psearch/cluster/appetite.hpp"

#include <algorithm>

namespace psearch::cluster {

void Appetite::dealt(std::uint64_t instances) {
    last_deal_ = instances;
    dealt_ += instances;
    is_waiting_ = false;
}

std::uint64_t Appetite::wants(std::uint64_t queued, Clock::time_point now) {
    constexpr std::chrono::duration<double> worth{0.1};
    constexpr double fastest_growth = 8;
    if (is_waiting_ || queued > last_deal_ / 2) return 0;

    const std::uint64_t begun = dealt_ - std::min(dealt_, queued);
    double instances = fastest_growth * static_cast<double>(last_deal_);
    if (dealt_ > 0 && now > last_asked_) {
        const double since = static_cast<double>(begun) - static_cast<double>(begun_when_asked_);
        instances = std::clamp(since * (worth / (now - last_asked_)), 0.0, instances);
    }
    is_waiting_ = true;
    last_asked_ = now;
    begun_when_asked_ = begun;
    return std::max(threads_, static_cast<std::uint64_t>(instances));
}

}  // namespace psearch::cluster
