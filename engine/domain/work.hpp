// The one currency, and the one rule, by which psearch decides whether a precomputation is worth its cost.
//
// A search can do without a pattern database, a goal perimeter or a move-pruning machine, and then pays by searching
// more. This is the ski-rental problem: go on renting until the rent paid reaches the price, and then buy. The total is
// never more than about twice what the best choice in hindsight would have cost.
#pragma once

namespace psearch {

/// An amount of computation, in nanoseconds of one typical core. It is always a count of operations times a fixed
/// price, never a reading of the clock. A busy host therefore decides as an idle one does, and a test can pin a
/// decision.
using Work = double;

inline constexpr Work work_per_second = 1e9;

/// What is spent on precomputation, held within a share of the rent: the work that searching has taken.
class PrecomputationAccount {
  public:
    /// The share is below 1 for what saves only a part of the search, and above 1 for what is sure to pay off.
    bool can_afford(Work price, Work rent, double share = 1) const { return spent_ + price <= share * rent; }

    /// Spends the price if it can afford to, and says whether it did.
    bool buy(Work price, Work rent, double share = 1) {
        if (!can_afford(price, rent, share)) return false;
        spent_ += price;
        return true;
    }

    Work spent() const { return spent_; }

  private:
    Work spent_ = 0;
};

}  // namespace psearch
