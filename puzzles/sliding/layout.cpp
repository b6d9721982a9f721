#include "sliding/layout.hpp"

#include <algorithm>

namespace sliding {

int Layout::dead_end_exit(int cell) const {
    const auto& around = cells[cell].neighbours;
    const bool dead_end = std::count(around.begin(), around.end(), nowhere) == directions - 1;
    return dead_end ? *std::max_element(around.begin(), around.end()) : nowhere;
}

std::vector<int> Layout::distances_from(int cell) const {
    std::vector<int> distances(cells.size(), nowhere);
    std::vector<int> reached{cell};
    distances[cell] = 0;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const int next : cells[reached[i]].neighbours) {
            if (next == nowhere || distances[next] != nowhere) continue;
            distances[next] = distances[reached[i]] + 1;
            reached.push_back(next);
        }
    }
    return distances;
}

}  // namespace sliding
