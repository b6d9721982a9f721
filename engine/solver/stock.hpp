// The tables and the perimeter of one space, and when to buy more of them.
//
// They are rented before they are bought: searches go on without, and a purchase is made once the time that they have
// spent, and will spend on the rest of the batch, passes its price. The forecast counts for more as more instances
// bear it out, so one hard instance among many easy ones does not buy what only a hard batch needs.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "psearch/erasure/problem.hpp"

namespace psearch {

struct Workshop;

/// Time is in seconds of one thread.
struct Ledger {
    double seconds = 0;
    std::uint64_t finished = 0;
    std::uint64_t expanded = 0;
    double long_seconds = 0;  // in searches that were long enough to use tables
    std::uint64_t long_finished = 0;
    std::array<float, 64> seconds_by_depth{};  // of the instances whose proof went that deep

    Ledger& operator+=(const Ledger& other);
};

struct Purchase {
    int level = Commons::no_tables;
    Cost radius = 0;

    explicit operator bool() const { return level != Commons::no_tables || radius != 0; }
};

class Stock {
  public:
    Stock(Workshop& workshop, std::unique_ptr<Commons> commons);

    const Commons& commons() const { return *commons_; }
    /// The expansions of all instances so far.
    std::uint64_t effort() const { return effort_.load(std::memory_order_relaxed); }
    /// Whether the tables that were named are neither there yet nor known not to fit.
    bool lacks_named_tables() const;

    /// Enters work, and gives what is now worth buying if `remaining` more instances are to come. From any thread.
    Purchase record(const Ledger& work, std::uint64_t remaining);
    /// What `record` last gave.
    Purchase wanted();

    /// While no search uses the tables and none is running. What does not fit is not wanted again.
    void buy(Purchase purchase);
    /// This level and those above do not fit.
    void rule_out(int level) { too_large_ = std::min(too_large_, level); }
    void drop_tables() { commons_->level = Commons::no_tables; }
    /// The highest level that fits in memory, or `no_tables`.
    int highest_level();
    /// Puts a level's tables into the cache. False if it was stopped. Throws std::runtime_error, with the cause, if
    /// they fit neither there nor in memory.
    bool fill_cache(int level);

  private:
    struct Price {
        double seconds = 0;
        std::size_t bytes = 0;  // at the peak, with room for the searches
        std::size_t bytes_to_build = 0;
    };

    Price price_of(int level);
    bool is_cached(int level);
    int level_worth_buying(std::uint64_t remaining);
    Cost radius_worth_buying(std::uint64_t remaining) const;
    std::string name_of_tables(int level) const;
    void announce_long_build(int level);
    void buy_tables(int level);
    void grow_perimeter(Cost radius);

    Workshop& workshop_;
    std::unique_ptr<Commons> commons_;
    std::atomic<std::uint64_t> effort_ = 0;

    std::mutex mutex_;
    Ledger since_purchase_;
    std::uint64_t long_finished_ = 0;
    double next_review_;
    Purchase wanted_;
    int too_large_;  // the lowest level known not to fit
    bool perimeter_done_ = false;
};

}  // namespace psearch
