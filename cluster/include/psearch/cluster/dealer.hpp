// The plan for a batch: whole instances on demand, and then all ranks together on what is left.
#pragma once

#include <array>
#include <deque>
#include <string_view>

#include "psearch/cluster/foreman.hpp"

namespace psearch::cluster {

enum class Spread { automatic, batch, search };
inline constexpr std::array<std::string_view, 3> spread_names{"auto", "batch", "search"};

/// Every instance is at any time in the queue, held by one rank, among the overflows, or finished in the ledger.
class Dealer final : public Plan {
  public:
    /// Idle ranks join the searches still running only when those are `most_stragglers` at most.
    Dealer(std::shared_ptr<const Batch> batch, Ledger& ledger, int ranks, Spread spread, std::uint64_t most_stragglers);

    bool direct(Foreman& foreman) override;
    void hear(int rank, Report& report) override;

  private:
    /// What rank 0 knows of a worker, as of its last report.
    struct Hand {
        std::uint64_t held = 0;
        std::uint64_t threads = 1;
        std::uint64_t wants = 0;
        bool owes_return = false;
        Clock::time_point spared_until;  // it had nothing to return
        Clock::time_point last_advance;

        bool is_starving() const { return wants > 0 && held < threads; }
        std::uint64_t surplus() const { return held - std::min(held, threads); }
    };

    void deal(Foreman& foreman);
    void reclaim(Foreman& foreman);
    bool is_time_to_gather();
    void gather(Foreman& foreman);
    void search_together(Foreman& foreman);

    void enqueue(Task task);
    /// Moves up to `most` instances from the queue to a rank's hand.
    Order draw(Order::Kind kind, int rank, std::uint64_t most, bool copy);

    std::shared_ptr<const Batch> batch_;
    Ledger& ledger_;
    Spread spread_;
    std::uint64_t most_stragglers_;
    std::vector<Hand> hands_;
    std::vector<int> hungry_;
    std::deque<Task> queue_;
    std::uint64_t queued_ = 0;
    std::vector<std::uint64_t> overflows_;
    std::optional<Clock::time_point> mostly_idle_since_;
    bool has_gathered_ = false;
};

}  // namespace psearch::cluster
