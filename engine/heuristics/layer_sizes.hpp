// The number of states at each distance from the goal, as far as it is known, and a forecast beyond that.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "psearch/domain/types.hpp"

namespace psearch {

struct LayerSizes {
    std::vector<std::uint64_t> known{1};

    /// The greatest distance that is known.
    Cost radius() const { return static_cast<Cost>(known.size()) - 1; }
    /// Whether the last layer is empty, so that no state lies further out.
    bool is_complete() const { return known.back() == 0; }

    /// Layers grow unevenly where the graph is bipartite, so the forecast goes by twos.
    double at(Cost depth) const {
        const auto size = [&](Cost layer) { return layer < 0 ? 1.0 : static_cast<double>(known[layer]); };
        if (depth <= radius()) return size(depth);
        const Cost same_parity = radius() - (depth - radius()) % 2;
        const double growth = radius() < 2 ? 9 : size(radius()) / std::max(size(radius() - 2), 1.0);
        return size(same_parity) * std::pow(growth, (depth - same_parity) / 2);
    }

    double total(Cost first, Cost last) const {
        double sum = 0;
        for (Cost depth = std::max(first, 0); depth <= last; ++depth) sum += at(depth);
        return sum;
    }
};

}  // namespace psearch
