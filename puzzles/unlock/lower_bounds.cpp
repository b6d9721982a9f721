#include "unlock/lower_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <tuple>
#include <utility>

namespace psearch::unlock {
namespace {

constexpr Work work_per_route_entry = 40;
constexpr Work work_per_triple_entry = 10;
/// Nothing can interrupt a call of `build_tables`, so beyond this it leaves the rest to the next one.
constexpr Work most_work_a_call = 0.1 * work_per_second;

constexpr std::size_t most_triples = 32;
constexpr std::size_t most_triple_entries = std::size_t{1} << 22U;
constexpr std::size_t bytes_to_fill_entry = 8;
/// A triple is kept if at the start it needs this many more moves than its pairs show.
constexpr int least_triple_gain = 3;

}  // namespace

void LowerBounds::set(const Instance& instance, Memory& memory) {
    pieces_ = count_pieces(instance);
    if (std::ssize(pairs_) < count_pairs(pieces_)) pairs_.resize(count_pairs(pieces_));
    const auto shapes = shapes_of(instance);
    pair_charges_.resize(pairs_.size());
    for_each_pair(pieces_, [&](Pair pair) {
        const Shape& first = shapes[pair.first];
        const Shape& second = shapes[pair.second];
        Charge& charge = pair_charges_[pair.index()];
        const std::size_t bytes = PairTable::bytes_for(first, second);
        if (bytes > charge.bytes()) charge = {memory, bytes};
        pairs_[pair.index()].fill(first, second, scratch_);
    });
    routes_.clear();
    triples_.clear();
    candidate_triples_.clear();
    candidates_listed_ = false;
    charges_.clear();
    account_ = {};
}

bool LowerBounds::build_tables(Work search_work, Memory& memory) {
    const auto strength = [&] {
        return std::tuple(has_operator_counting(), has_routes(RouteTarget::unblocked), triples_.size());
    };
    const auto before = strength();
    const Funds funds{search_work, std::isinf(search_work) ? search_work : account_.spent() + most_work_a_call, memory};

    // Operator counting soon repays its tables many times over, so it may cost more than the search has so far. With
    // three pieces, though, pairs are nearly as good, and stubborn sets are not used. Triples seldom repay theirs.
    const bool many_pieces = pieces_ > 3;
    const double operator_counting_share = many_pieces ? 16 : 0.25;
    const double stubborn_set_share = 1;
    const double triple_share = 0.5;
    try {
        const bool has_all_routes = build_routes(RouteTarget::apart, operator_counting_share, funds) &&
                                    (!many_pieces || build_routes(RouteTarget::unblocked, stubborn_set_share, funds));
        if (has_all_routes) build_triples(triple_share, funds);
    } catch (const std::bad_alloc&) {  // the search goes on with what there is
    }
    return strength() != before;
}

bool LowerBounds::pay(Work price, double share, const Funds& funds) {
    return account_.spent() + price <= funds.spending_limit && account_.buy(price, funds.search_work, share);
}

/// Builds the tables for the targets up to `last`. False if the funds run out first.
bool LowerBounds::build_routes(RouteTarget last, double share, const Funds& funds) {
    while (!has_routes(last)) {
        // The tables lie in order of target, then pair, then direction, so their number says which is next.
        const auto target = static_cast<RouteTarget>(routes_.size() / route_tables_per_target());
        const PairTable& pair = pairs_[routes_.size() % route_tables_per_target() / directions];
        const auto direction = static_cast<int>(routes_.size() % directions);
        if (!pay(work_per_route_entry * (pair.width() + 2) * (pair.height() + 2), share, funds)) return false;
        RouteTable table(pair, target, direction);
        charges_.emplace_back(funds.memory, table.bytes());
        routes_.push_back(std::move(table));
    }
    return true;
}

/// Triples in which the centre's box overlaps both others, ranked by the product of those two pairs' distances.
void LowerBounds::list_candidate_triples() {
    using RankedTriple = std::pair<int, std::array<int, 3>>;
    const auto distance = [&](int a, int b) { return table({std::min(a, b), std::max(a, b)}).distance({}); };
    std::vector<RankedTriple> ranked;
    for_each_pair(pieces_, [&](Pair pair) {
        for (int third = pair.second + 1; third < pieces_; ++third) {
            std::array<int, 3> pieces{pair.first, pair.second, third};
            RankedTriple best{};
            for (int centre = 0; centre < 3; ++centre) {
                best = std::max(best, {distance(pieces[0], pieces[1]) * distance(pieces[0], pieces[2]), pieces});
                std::rotate(pieces.begin(), pieces.begin() + 1, pieces.end());
            }
            if (best.first > 0) ranked.push_back(best);
        }
    });
    std::sort(ranked.begin(), ranked.end());
    for (const auto& [rank, pieces] : ranked) {
        const TripleTable triple(pieces, pairs());
        if (triple.size() <= most_triple_entries) candidate_triples_.push_back(triple);
    }
    if (candidate_triples_.size() > most_triples) {
        candidate_triples_.erase(candidate_triples_.begin(), candidate_triples_.end() - most_triples);
    }
}

void LowerBounds::build_triples(double share, const Funds& funds) {
    if (!std::exchange(candidates_listed_, true)) list_candidate_triples();
    const std::array<Offset, most_pieces> start{};
    while (!candidate_triples_.empty()) {
        if (!pay(work_per_triple_entry * static_cast<double>(candidate_triples_.back().size()), share, funds)) return;
        TripleTable triple = std::move(candidate_triples_.back());
        candidate_triples_.pop_back();
        {
            const Charge filling(funds.memory, bytes_to_fill_entry * triple.size());
            triple.fill(pairs());
        }
        if (triple.distance(start) < sum_of_disjoint_pairs(start, ~triple.members()) + least_triple_gain) continue;
        charges_.emplace_back(funds.memory, triple.size());
        triples_.push_back(std::move(triple));
    }
}

/// A greedy matching: the pair with the greatest distance, then the greatest among the other pieces, and so on.
Cost LowerBounds::sum_of_disjoint_pairs(std::span<const Offset> positions, unsigned ignored_pieces) const {
    // A word for each overlapping pair: its distance in the high half, and a bit for each of its pieces in the low.
    std::array<unsigned, count_pairs(most_pieces)> overlapping;
    int count = 0;
    for_each_pair(pieces_, [&](Pair pair) {
        const unsigned distance = table(pair).distance(positions[pair.second] - positions[pair.first]);
        overlapping[count] = distance << most_pieces | pair.members();
        count += distance != 0 ? 1 : 0;
    });
    for (Cost total = 0;;) {
        unsigned greatest = 0;
        for (int i = 0; i < count; ++i) {
            const bool available = static_cast<std::uint16_t>(overlapping[i] & ignored_pieces) == 0;
            greatest = std::max(greatest, available ? overlapping[i] : 0);
        }
        const auto distance = static_cast<Cost>(greatest >> most_pieces);
        if (distance == 0) return total;
        if (distance == PairTable::locked) return infinite;
        total += distance;
        ignored_pieces |= greatest;
    }
}

Cost LowerBounds::from_tables(std::span<const Offset> positions) const {
    Cost bound = sum_of_disjoint_pairs(positions, 0);
    for (const TripleTable& triple : triples_) {
        bound = std::max(bound, triple.distance(positions) + sum_of_disjoint_pairs(positions, triple.members()));
    }
    return std::min(bound, infinite);
}

MoveSelection LowerBounds::select_moves(std::span<const Offset> positions, MoveSet legal,
                                        const Inquiry& inquiry) const {
    // A triple's distance adds to the operator-counting bound of the other pieces. If those are only a pair,
    // `from_tables` has that sum already.
    std::int64_t effort = 0;
    const bool others_exceed_a_pair = pieces_ - 3 > 2;
    for (const TripleTable& triple : triples_) {
        if (!others_exceed_a_pair) break;
        const Cost triple_cost = triple.distance(positions);
        if (triple_cost > inquiry.allowance) return {0, {triple_cost, effort}};
        const StateView others{positions, legal, pairs(), routes_, triple.members()};
        const Inquiry remainder{inquiry.allowance - triple_cost, false, inquiry.interrupted};
        const auto [moves, finding] = search_move_counts(others, remainder);
        effort += finding.effort;
        if (moves == 0) return {0, {std::min(triple_cost + finding.next, infinite), effort}};
    }
    MoveSelection selection = search_move_counts({positions, legal, pairs(), routes_}, inquiry);
    selection.finding.effort += effort;
    return selection;
}

}  // namespace psearch::unlock
