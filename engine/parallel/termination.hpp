// Detects that a superstep is over on all ranks, by the four-counter method (Mattern 1987).
//
// A rank is *passive* when none of its threads has work. Only a work message can make it active again. A *wave* is a
// reduction of every rank's state and of its counts of work messages sent and received. One wave is no snapshot, as
// ranks join it at different times. But if two waves in a row find all ranks passive, with the same total sent as
// received, then nothing happened between them, and no work is in flight.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "psearch/base/clock.hpp"
#include "psearch/parallel/mailbox.hpp"

namespace psearch {

/// One for each superstep. Safe to share between threads.
class TerminationDetector {
  public:
    enum class RankState : std::uint8_t { active, passive };

    explicit TerminationDetector(Mailbox& mailbox) : mailbox_(mailbox) {}

    /// Takes part in the waves, without waiting. A passive rank joins each at once, and an active one every
    /// millisecond, so that the waves also carry the news of a halt or a failure. The caller must also receive.
    void poll(RankState state, bool halted);

    bool terminated() const { return terminated_; }
    /// Whether the last wave found a rank that was halted. After termination, every rank has the same answer.
    bool any_halted() const { return any_halted_; }

  private:
    struct Wave {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::uint64_t active = 0;
        std::uint64_t halted = 0;

        bool is_quiet() const { return active == 0 && sent == received; }
        static void merge(std::string& into, const std::string& other);
    };

    Mailbox& mailbox_;
    std::atomic<bool> terminated_ = false;
    std::atomic<bool> any_halted_ = false;

    std::mutex mutex_;  // guards all below
    bool has_joined_ = false;
    Clock::time_point last_joined_ = Clock::now();
    std::optional<Wave> last_wave_;
};

}  // namespace psearch
