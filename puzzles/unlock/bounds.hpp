// The tables of one instance, and the lower bounds that they give. Those of pairs come with the instance; the rest are
// bought as its search goes on.
#pragma once

#include <span>
#include <vector>

#include "planner.hpp"
#include "psearch/base/memory.hpp"
#include "triple_table.hpp"

namespace psearch::unlock {

class Bounds {
  public:
    /// Throws std::bad_alloc.
    void set(const Instance& instance, Memory& memory);

    /// Builds what a search of `seconds` pays for, and says whether a bound changed.
    bool buy(double seconds, Memory& memory);

    const PairTable& table(Pair pair) const { return pairs_[pair.index()]; }
    bool has_plans() const { return !routes_.empty() && routes_.size() >= routes_up_to(Aim::beyond); }
    bool has_triples() const { return !triples_.empty(); }

    /// A move helps only the pairs and triples of the piece that moved, so distances add over disjoint ones.
    Cost quick(std::span<const Offset> places) const;
    /// Needs `has_plans`.
    Advice advise(std::span<const Offset> places, MoveSet legal, const Inquiry& inquiry) const;

  private:
    std::span<const PairTable> pairs() const { return {pairs_.data(), pairs_.data() + count_pairs(pieces_)}; }
    std::size_t routes_up_to(Aim last) const {
        return (static_cast<std::size_t>(last) + 1) * directions * pairs().size();
    }
    Cost pairs_without(unsigned ignored, std::span<const Offset> places) const;

    // These two are false if the total spent would pass `seconds`.
    bool pay(double price, double seconds);
    bool buy_routes(Aim last, double seconds, Memory& memory);

    void buy_triples(double seconds, Memory& memory);
    void list_candidates();

    int pieces_ = 0;
    std::vector<PairTable> pairs_;  // never shrinks, so that the tables keep their memory
    std::vector<Charge> pair_charges_;
    std::vector<std::int16_t> spare_;

    std::vector<RouteTable> routes_;
    std::vector<TripleTable> candidates_;  // not yet filled, the most promising last
    bool listed_ = false;
    std::vector<TripleTable> triples_;
    std::vector<Charge> charges_;
    double spent_ = 0;
};

}  // namespace psearch::unlock
