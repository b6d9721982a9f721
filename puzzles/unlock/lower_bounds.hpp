// The tables of one instance, and the lower bounds that they give. Pair tables are built with the instance. Route
// tables and triple tables are built later, once the search has done enough work to pay for them.
#pragma once

#include <span>
#include <vector>

#include "psearch/base/memory.hpp"
#include "psearch/domain/work.hpp"
#include "unlock/operator_counting/count_search.hpp"
#include "unlock/tables/triple_table.hpp"

namespace psearch::unlock {

class LowerBounds {
  public:
    /// Starts afresh, with pair tables only. Throws std::bad_alloc.
    void set(const Instance& instance, Memory& memory);

    /// Builds the tables that a search of this much work pays for, and says whether a bound changed.
    bool build_tables(Work search_work, Memory& memory);

    const PairTable& table(Pair pair) const { return pairs_[pair.index()]; }
    bool has_triples() const { return !triples_.empty(); }
    bool has_operator_counting() const { return !routes_.empty() && has_routes(RouteTarget::apart); }

    /// The quick bound. A move helps only the pairs and triples that its piece is in, so the distances of disjoint ones
    /// may be added.
    Cost from_tables(std::span<const Offset> positions) const;

    /// The slow bound, and the moves to expand; see `Deliberate`. Needs `has_operator_counting`.
    MoveSelection select_moves(std::span<const Offset> positions, MoveSet legal, const Inquiry& inquiry) const;

  private:
    /// What one call of `build_tables` has to spend.
    struct Funds {
        Work search_work;
        Work spending_limit;  // on the account's total
        Memory& memory;
    };

    std::span<const PairTable> pairs() const { return {pairs_.data(), pairs_.data() + count_pairs(pieces_)}; }
    std::size_t route_tables_per_target() const { return directions * pairs().size(); }
    bool has_routes(RouteTarget target) const {
        return routes_.size() >= (static_cast<std::size_t>(target) + 1) * route_tables_per_target();
    }
    Cost sum_of_disjoint_pairs(std::span<const Offset> positions, unsigned ignored_pieces) const;

    // Each of these may bring the total that is spent up to a share of the search's work.
    bool pay(Work price, double share, const Funds& funds);
    bool build_routes(RouteTarget last, double share, const Funds& funds);
    void build_triples(double share, const Funds& funds);

    void list_candidate_triples();

    int pieces_ = 0;
    std::vector<PairTable> pairs_;  // never shrinks, so that the tables keep their memory
    std::vector<Charge> pair_charges_;
    std::vector<std::int16_t> scratch_;

    std::vector<RouteTable> routes_;  // in the order that `StateView` expects
    std::vector<TripleTable> triples_;
    std::vector<TripleTable> candidate_triples_;  // not yet filled, the most promising last
    bool candidates_listed_ = false;
    std::vector<Charge> charges_;  // for routes and triples
    PrecomputationAccount account_;
};

}  // namespace psearch::unlock
