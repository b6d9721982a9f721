#include "unlock/tables/triple_table.hpp"

namespace psearch::unlock {
namespace {

/// How far a window reaches beyond the offsets at which the boxes touch.
constexpr int margin = 3;

int distance_between(std::span<const PairTable> pairs, int from, int to, Offset offset) {
    return from < to ? pairs[Pair{from, to}.index()].distance(offset)
                     : pairs[Pair{to, from}.index()].distance(Offset{} - offset);
}

}  // namespace

TripleTable::TripleTable(std::array<int, 3> pieces, std::span<const PairTable> pairs) : pieces_(pieces) {
    for (int outer = 0; outer < 2; ++outer) {
        const auto [first, second] = std::minmax(pieces[0], pieces[outer + 1]);
        const ByDirection gaps = pairs[Pair{first, second}.index()].gaps({}) + margin;
        const ByDirection reach = first == pieces[0] ? gaps : swap_opposites(gaps);
        windows_[outer] = {{std::int16_t(-reach[left]), std::int16_t(-reach[down])},
                           reach[left] + reach[right] + 1,
                           reach[down] + reach[up] + 1};
    }
}

/// A breadth-first search backwards from the goals, and from the border of the table. An entry on the border starts at
/// the bound from its pairs, which stands for whatever a solution does outside.
void TripleTable::fill(std::span<const PairTable> pairs) {
    constexpr int furthest = locked - 1;
    const auto& [one, other] = windows_;
    const auto stride = static_cast<int>(other.size());
    std::vector<Offset> offsets(stride);
    for (int second = 0; second < stride; ++second) offsets[second] = other.at(second);

    // Only entries that start as `locked` ever change, so collisions stay 0.
    entries_.assign(size(), 0);
    std::array<std::vector<int>, furthest + 1> layers;
    for (int first = 0; first < static_cast<int>(one.size()); ++first) {
        const Offset a = one.at(first);
        const int centre_a = distance_between(pairs, pieces_[0], pieces_[1], a);
        if (centre_a == PairTable::colliding) continue;
        for (int second = 0; second < stride; ++second) {
            const Offset b = offsets[second];
            const int centre_b = distance_between(pairs, pieces_[0], pieces_[2], b);
            const int a_b = distance_between(pairs, pieces_[1], pieces_[2], b - a);
            if (centre_b == PairTable::colliding || a_b == PairTable::colliding) continue;
            const Cost bound = bound_from_three_pairs(centre_a, centre_b, a_b);
            const bool source = bound != infinite && (bound == 0 || one.on_border(a) || other.on_border(b));
            entries_[first * stride + second] = source ? std::min(bound, furthest) : locked;
            if (source) layers[std::min(bound, furthest)].push_back(first * stride + second);
        }
    }

    // A step that wraps around an edge goes from the border to the border, and changes nothing that can be reached.
    const int up_a = one.width * stride;
    const std::array<int, 6> strides{stride, up_a, 1, other.width, stride + 1, up_a + other.width};
    for (int distance = 0; distance <= furthest; ++distance) {
        const int next = std::min(distance + 1, furthest);
        for (std::size_t i = 0; i < layers[distance].size(); ++i) {
            const int entry = layers[distance][i];
            for (const int step : strides) {
                for (const int neighbour : {entry - step, entry + step}) {
                    if (static_cast<std::size_t>(neighbour) >= size() || entries_[neighbour] != locked) continue;
                    entries_[neighbour] = next;
                    layers[next].push_back(neighbour);
                }
            }
        }
        layers[distance] = {};
    }
}

}  // namespace psearch::unlock
