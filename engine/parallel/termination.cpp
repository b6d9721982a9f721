#include "psearch/parallel/termination.hpp"

#include "psearch/base/bytes.hpp"

namespace psearch {

void TerminationDetector::Wave::merge(std::string& into, const std::string& other) {
    const auto a = load<Wave>(into.data());
    const auto b = load<Wave>(other.data());
    into = bytes_of(Wave{a.sent + b.sent, a.received + b.received, a.active + b.active, a.halted + b.halted});
}

void TerminationDetector::poll(RankState state, bool halted) {
    constexpr std::chrono::milliseconds active_interval(1);
    const std::unique_lock held(mutex_, std::try_to_lock);
    if (!held || terminated_) return;

    if (!has_joined_) {
        const Clock::time_point now = Clock::now();
        if (state == RankState::active && now - last_joined_ < active_interval) return;
        const auto [sent, received] = mailbox_.work_counts();
        const Wave mine{sent, received, state == RankState::active, halted};
        mailbox_.begin_reduction(std::string(bytes_of(mine)), Wave::merge);
        has_joined_ = true;
        last_joined_ = now;
    }

    const std::optional<std::string> result = mailbox_.poll_reduction();
    if (!result) return;
    has_joined_ = false;
    const auto wave = load<Wave>(result->data());
    any_halted_ = wave.halted != 0;
    terminated_ = wave.is_quiet() && last_wave_ && last_wave_->is_quiet() && last_wave_->sent == wave.sent;
    last_wave_ = wave;
}

}  // namespace psearch
