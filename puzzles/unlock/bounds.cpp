#include "bounds.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <tuple>
#include <utility>

namespace psearch::unlock {
namespace {

// Seconds to build an entry.
constexpr double route_price = 4e-8;
constexpr double triple_price = 1e-8;
/// Nothing can stop a call to `buy`, so it leaves the rest to the next one.
constexpr double longest_purchase = 0.1;

constexpr std::size_t most_triples = 32;
constexpr std::size_t largest_triple = std::size_t{1} << 22U;
constexpr std::size_t bytes_to_fill_entry = 8;
/// A triple is kept if at the start it needs this many more moves than its pairs show.
constexpr int least_gain = 3;

}  // namespace

void Bounds::set(const Instance& instance, Memory& memory) {
    pieces_ = count_pieces(instance);
    if (std::ssize(pairs_) < count_pairs(pieces_)) pairs_.resize(count_pairs(pieces_));
    const auto shapes = shapes_of(instance);
    pair_charges_.resize(pairs_.size());
    for_each_pair(pieces_, [&](Pair pair) {
        const Shape& first = shapes[pair.first];
        const Shape& second = shapes[pair.second];
        Charge& charge = pair_charges_[pair.index()];
        if (const std::size_t bytes = PairTable::bytes_for(first, second); bytes > charge.bytes())
            charge = {memory, bytes};
        pairs_[pair.index()].fill(first, second, spare_);
    });
    routes_.clear();
    candidates_.clear();
    listed_ = false;
    triples_.clear();
    charges_.clear();
    spent_ = 0;
}

/// Plans nearly always repay their tables at once, so those are bought on credit. Triples seldom do.
bool Bounds::buy(double seconds, Memory& memory) {
    const auto strength = [&] {
        return std::tuple(has_plans(), routes_.size() == routes_up_to(Aim::free), triples_.size());
    };
    const auto before = strength();
    const double most = std::isinf(seconds) ? seconds : spent_ + longest_purchase;
    try {
        // Plans soon pay for themselves many times over, except among three pieces, where pairs are nearly as good.
        const double for_plans = pieces_ > 3 ? 16 * seconds : seconds / 4;
        const bool has_routes = buy_routes(Aim::beyond, std::min(for_plans, most), memory) &&
                                (pieces_ <= 3 || buy_routes(Aim::free, std::min(seconds, most), memory));
        if (has_routes) buy_triples(std::min(seconds / 2, most), memory);
    } catch (const std::bad_alloc&) {  // the search goes on with what there is
    }
    return strength() != before;
}

bool Bounds::pay(double price, double seconds) {
    if (spent_ + price > seconds) return false;
    spent_ += price;
    return true;
}

bool Bounds::buy_routes(Aim last, double seconds, Memory& memory) {
    const std::size_t an_aim = routes_up_to(Aim::beyond);
    while (routes_.size() < routes_up_to(last)) {
        const PairTable& pair = pairs_[routes_.size() % an_aim / directions];
        if (!pay(route_price * (pair.width() + 2) * (pair.height() + 2), seconds)) return false;
        RouteTable table(pair, static_cast<Aim>(routes_.size() / an_aim),
                         static_cast<int>(routes_.size() % directions));
        charges_.emplace_back(memory, table.bytes());
        routes_.push_back(std::move(table));
    }
    return true;
}

/// Triples with a hub that overlaps both others, the more tangled the sooner.
void Bounds::list_candidates() {
    const auto tangle = [&](int a, int b) { return table({std::min(a, b), std::max(a, b)}).distance({}); };
    std::vector<std::pair<int, std::array<int, 3>>> ranked;
    for_each_pair(pieces_, [&](Pair pair) {
        for (int third = pair.second + 1; third < pieces_; ++third) {
            std::array<int, 3> trio{pair.first, pair.second, third};
            std::pair<int, std::array<int, 3>> best{};
            for (int turn = 0; turn < 3; ++turn, std::rotate(trio.begin(), trio.begin() + 1, trio.end())) {
                best = std::max(best, {tangle(trio[0], trio[1]) * tangle(trio[0], trio[2]), trio});
            }
            if (best.first > 0) ranked.push_back(best);
        }
    });
    std::sort(ranked.begin(), ranked.end());
    for (const auto& [rank, trio] : ranked) {
        if (const TripleTable triple(trio, pairs()); triple.size() <= largest_triple) candidates_.push_back(triple);
    }
    if (candidates_.size() > most_triples) candidates_.erase(candidates_.begin(), candidates_.end() - most_triples);
}

void Bounds::buy_triples(double seconds, Memory& memory) {
    if (!std::exchange(listed_, true)) list_candidates();
    const std::array<Offset, most_pieces> start{};
    while (!candidates_.empty()) {
        if (!pay(triple_price * static_cast<double>(candidates_.back().size()), seconds)) return;
        TripleTable triple = std::move(candidates_.back());
        candidates_.pop_back();
        {
            const Charge filling(memory, bytes_to_fill_entry * triple.size());
            triple.fill(pairs());
        }
        if (triple.distance(start) < pairs_without(~triple.members(), start) + least_gain) continue;
        charges_.emplace_back(memory, triple.size());
        triples_.push_back(std::move(triple));
    }
}

/// Takes the furthest pair, then the furthest of the other pieces, and so on.
Cost Bounds::pairs_without(unsigned ignored, std::span<const Offset> places) const {
    std::array<unsigned, count_pairs(most_pieces)> tangled;  // a distance, and below it the pair's members
    int count = 0;
    for_each_pair(pieces_, [&](Pair pair) {
        const unsigned distance = table(pair).distance(places[pair.second] - places[pair.first]);
        tangled[count] = distance << most_pieces | pair.members();
        count += distance != 0 ? 1 : 0;
    });
    for (Cost total = 0;;) {
        unsigned furthest = 0;
        for (int i = 0; i < count; ++i) {
            furthest = std::max(furthest, static_cast<std::uint16_t>(tangled[i] & ignored) == 0 ? tangled[i] : 0);
        }
        const auto distance = static_cast<Cost>(furthest >> most_pieces);
        if (distance == 0) return total;
        if (distance == PairTable::locked) return infinite;
        total += distance;
        ignored |= furthest;
    }
}

Cost Bounds::quick(std::span<const Offset> places) const {
    Cost bound = pairs_without(0, places);
    for (const TripleTable& triple : triples_) {
        bound = std::max(bound, triple.distance(places) + pairs_without(triple.members(), places));
    }
    return std::min(bound, infinite);
}

Advice Bounds::advise(std::span<const Offset> places, MoveSet legal, const Inquiry& inquiry) const {
    std::int64_t effort = 0;
    // With no more than a pair beside a triple, `quick` has said it all.
    for (const TripleTable& triple : std::span(triples_).first(pieces_ > 5 ? triples_.size() : 0)) {
        const Cost own = triple.distance(places);
        if (own > inquiry.allowance) return {0, {own, effort}};
        const Position rest{places, legal, pairs(), routes_, triple.members()};
        const auto [moves, finding] = plan(rest, {inquiry.allowance - own, false, inquiry.interrupted});
        effort += finding.effort;
        if (moves == 0) return {0, {std::min(own + finding.next, infinite), effort}};
    }
    Advice advice = plan({places, legal, pairs(), routes_}, inquiry);
    advice.finding.effort += effort;
    return advice;
}

}  // namespace psearch::unlock
