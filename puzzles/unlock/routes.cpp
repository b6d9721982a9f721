#include "routes.hpp"

#include <numeric>
#include <span>

namespace psearch::unlock {
namespace {

/// A count for each direction, in sixteen bits each.
using Counts = std::uint64_t;
constexpr int count_bits = 16;
constexpr Counts top_bits = 0x8000'8000'8000'8000;
constexpr int most_count = 255;

Counts one(int direction) { return Counts{1} << (count_bits * direction); }
int count(Counts counts, int direction) { return static_cast<std::uint16_t>(counts >> (count_bits * direction)); }

/// The top bit of each count of `a` that is no greater than that of `b`.
Counts no_greater(Counts a, Counts b) { return ((b | top_bits) - a) & top_bits; }
bool within(Counts a, Counts b) { return no_greater(a, b) == top_bits; }

Counts least_of(Counts a, Counts b) {
    const Counts from_a = (no_greater(a, b) >> (count_bits - 1)) * 0xffff;
    return (a & from_a) | (b & ~from_a);
}

/// Counts of which none is within another. When they are too many, two give way to what they have in common.
struct Front {
    std::array<Counts, RouteTable::most_routes> counts;
    int size = 0;

    Front() {}  // NOLINT(modernize-use-equals-default): spares a vector of these from zeroing the counts

    /// False if it adds nothing. Otherwise it is the last, possibly lowered.
    bool add(Counts added) {
        for (int i = 0; i < size; ++i) {
            if (within(counts[i], added)) return false;
        }
        int kept = 0;
        for (int i = 0; i < size; ++i) {
            if (!within(added, counts[i])) counts[kept++] = counts[i];
        }
        if (kept == RouteTable::most_routes) added = least_of(added, counts[--kept]);
        counts[kept] = added;
        size = kept + 1;
        return true;
    }
};

/// Spreads counts backwards from the aim, until no front changes.
std::vector<Front> fronts_towards(const PairTable& pair, Aim aim, int towards) {
    const int columns = pair.width() + 2;
    const int rows = pair.height() + 2;
    std::vector<Front> fronts(static_cast<std::size_t>(columns) * rows);
    struct News {
        Offset place;
        Counts counts;
    };
    std::vector<News> queue;
    queue.reserve(2 * fronts.size());
    const auto offer = [&](Offset place, Counts counts) {
        if (place.x < 0 || place.x >= columns || place.y < 0 || place.y >= rows) return;
        if (pair.at(place.x, place.y) == PairTable::colliding) return;
        Front& front = fronts[place.y * columns + place.x];
        if (front.add(counts)) queue.push_back({place, front.counts[front.size - 1]});
    };

    for (std::int16_t row = 0; row < rows; ++row) {
        for (std::int16_t column = 0; column < columns; ++column) {
            const bool blocked = pair.at(column + steps[towards].x, row + steps[towards].y) == PairTable::colliding;
            const std::array on_ring{column == columns - 1, column == 0, row == rows - 1, row == 0};
            if (aim == Aim::beyond ? on_ring[towards] : blocked == (aim == Aim::blocked)) {
                offer({column, row}, 0);
            } else if (aim == Aim::free && on_ring[opposite(towards)]) {
                offer({column, row}, one(opposite(towards)));  // a step back, off the grid
            }
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [place, counts] = queue[next];
        for (int direction = 0; direction < directions; ++direction) {
            offer(place - steps[direction], count(counts, direction) < most_count ? counts + one(direction) : counts);
        }
    }
    return fronts;
}

}  // namespace

RouteTable::RouteTable(const PairTable& pair, Aim aim, int direction) : aim_(aim) {
    const std::vector<Front> fronts = fronts_towards(pair, aim, direction);
    begins_.reserve(fronts.size() + 1);
    routes_.reserve(std::accumulate(fronts.begin(), fronts.end(), 0, [](int sum, auto& f) { return sum + f.size; }));
    for (const Front& front : fronts) {
        begins_.push_back(static_cast<int>(routes_.size()));
        for (const Counts counts : std::span(front.counts.data(), front.size)) {
            Route& route = routes_.emplace_back();
            for (int way = 0; way < directions; ++way) route[way] = count(counts, way);
        }
    }
    begins_.push_back(static_cast<int>(routes_.size()));
}

}  // namespace psearch::unlock
