#include "unlock/tables/route_table.hpp"

#include <numeric>
#include <span>

namespace psearch::unlock {
namespace {

/// A count for each direction, in sixteen bits each.
using PackedCounts = std::uint64_t;
constexpr int count_bits = 16;
constexpr PackedCounts top_bits = 0x8000'8000'8000'8000;
constexpr int most_count = 255;

PackedCounts one_move(int direction) { return PackedCounts{1} << (count_bits * direction); }
int count(PackedCounts counts, int direction) { return static_cast<std::uint16_t>(counts >> (count_bits * direction)); }

/// The top bit of each count of `a` that is no greater than that of `b`.
PackedCounts no_greater(PackedCounts a, PackedCounts b) { return ((b | top_bits) - a) & top_bits; }
/// Whether no count of `a` is greater than that of `b`.
bool dominates(PackedCounts a, PackedCounts b) { return no_greater(a, b) == top_bits; }

PackedCounts least_of(PackedCounts a, PackedCounts b) {
    const PackedCounts from_a = (no_greater(a, b) >> (count_bits - 1)) * 0xffff;
    return (a & from_a) | (b & ~from_a);
}

/// Count vectors of which none dominates another. When it is full, two are replaced by their minimum in each direction,
/// which can only weaken a bound.
struct ParetoFront {
    std::array<PackedCounts, RouteTable::most_routes> counts;
    int size = 0;

    ParetoFront() {}  // NOLINT(modernize-use-equals-default): spares a vector of these from zeroing the counts

    /// False if it is dominated. Otherwise it becomes the last, possibly lowered.
    bool add(PackedCounts added) {
        for (int i = 0; i < size; ++i) {
            if (dominates(counts[i], added)) return false;
        }
        int kept = 0;
        for (int i = 0; i < size; ++i) {
            if (!dominates(added, counts[i])) counts[kept++] = counts[i];
        }
        if (kept == RouteTable::most_routes) added = least_of(added, counts[--kept]);
        counts[kept] = added;
        size = kept + 1;
        return true;
    }
};

/// Each entry's routes, by a multi-objective search backwards from the target that goes on until no front changes.
std::vector<ParetoFront> fronts_towards(const PairTable& pair, RouteTarget target, int towards) {
    const int columns = pair.width() + 2;
    const int rows = pair.height() + 2;
    std::vector<ParetoFront> fronts(static_cast<std::size_t>(columns) * rows);
    struct QueueEntry {
        Offset entry;
        PackedCounts counts;
    };
    std::vector<QueueEntry> queue;
    queue.reserve(2 * fronts.size());
    const auto relax = [&](Offset entry, PackedCounts counts) {
        if (entry.x < 0 || entry.x >= columns || entry.y < 0 || entry.y >= rows) return;
        if (pair.at(entry.x, entry.y) == PairTable::colliding) return;
        ParetoFront& front = fronts[entry.y * columns + entry.x];
        if (front.add(counts)) queue.push_back({entry, front.counts[front.size - 1]});
    };

    for (std::int16_t row = 0; row < rows; ++row) {
        for (std::int16_t column = 0; column < columns; ++column) {
            const bool blocked = pair.at(column + steps[towards].x, row + steps[towards].y) == PairTable::colliding;
            const std::array on_ring{column == columns - 1, column == 0, row == rows - 1, row == 0};
            if (target == RouteTarget::apart ? on_ring[towards] : blocked == (target == RouteTarget::blocked)) {
                relax({column, row}, 0);
            } else if (target == RouteTarget::unblocked && on_ring[opposite(towards)]) {
                relax({column, row}, one_move(opposite(towards)));  // a step back, off the grid
            }
        }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [entry, counts] = queue[next];
        for (int direction = 0; direction < directions; ++direction) {
            relax(entry - steps[direction],
                  count(counts, direction) < most_count ? counts + one_move(direction) : counts);
        }
    }
    return fronts;
}

}  // namespace

RouteTable::RouteTable(const PairTable& pair, RouteTarget target, int direction) : target_(target) {
    const std::vector<ParetoFront> fronts = fronts_towards(pair, target, direction);
    begins_.reserve(fronts.size() + 1);
    routes_.reserve(std::accumulate(fronts.begin(), fronts.end(), 0, [](int sum, auto& f) { return sum + f.size; }));
    for (const ParetoFront& front : fronts) {
        begins_.push_back(static_cast<int>(routes_.size()));
        for (const PackedCounts counts : std::span(front.counts.data(), front.size)) {
            Route& route = routes_.emplace_back();
            for (int way = 0; way < directions; ++way) route[way] = count(counts, way);
        }
    }
    begins_.push_back(static_cast<int>(routes_.size()));
}

}  // namespace psearch::unlock
