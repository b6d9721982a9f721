// What a report shows of a results file: totals, a histogram of cost against time, and the slowest instances. Its size
// does not grow with the number of results.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "psearch/results/formats/result_reader.hpp"

namespace psearch::results {

struct BatchSummary {
    // Times are counted in bands on a logarithmic scale.
    static constexpr int bands_a_decade = 5;
    static constexpr double least_seconds = 1e-7;  // where band 0 starts; it also takes all that is less

    /// The solved instances within one range of costs.
    struct CostBar {
        std::uint64_t count = 0;
        std::map<int, std::uint64_t> bands;  // how many fall into each band of time
        double median_seconds = 0;
    };

    std::array<std::uint64_t, status_names.size()> statuses{};
    bool timed = false;  // whether any result gave its time
    double seconds = 0;
    double expanded = 0;

    // Of the solved instances.
    Cost least_cost = 0;
    Cost most_cost = 0;
    double mean_cost = 0;
    Cost bar_width = 1;
    std::vector<CostBar> bars;  // from `least_cost` up

    std::vector<SavedResult> slowest;  // the slowest first, without moves
};

BatchSummary summarize(ResultReader& reader);

}  // namespace psearch::results
