// A batch's results, boiled down to a size that does not grow with their number.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "results_reader.hpp"

namespace psearch::cli {

struct Digest {
    static constexpr int bands_a_decade = 5;
    static constexpr double least_seconds = 1e-7;  // where band 0 starts; it also takes all that is less

    /// The solved instances within one range of costs.
    struct Bar {
        std::uint64_t count = 0;
        std::map<int, std::uint64_t> bands;  // how many fall into each band of time
        double median_seconds = 0;
    };

    std::array<std::uint64_t, status_names.size()> statuses{};
    bool timed = false;
    double seconds = 0;
    double expanded = 0;

    Cost least_cost = 0;
    Cost most_cost = 0;
    double mean_cost = 0;
    Cost bar_width = 1;
    std::vector<Bar> bars;  // from `least_cost` up

    std::vector<SavedResult> slowest;  // the slowest first, without moves
};

Digest digest(ResultsReader& reader);

}  // namespace psearch::cli
