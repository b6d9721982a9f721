#include "psearch/results/statistics/summary.hpp"

#include <algorithm>
#include <cmath>

namespace psearch::results {
namespace {

constexpr std::size_t most_slowest = 20;
constexpr Cost most_bars = 120;
constexpr double most_seconds = 1e9;

struct CostAndTime {
    Cost cost;
    float seconds;  // negative if not given
};

int band_of(double seconds) {
    const double decades = std::log10(std::max(seconds / BatchSummary::least_seconds, 1.0));
    return static_cast<int>(decades * BatchSummary::bands_a_decade +
                            1e-6);  // rounding must not push 1e-6 s below its edge
}

void keep_if_slow(const SavedResult& result, std::vector<SavedResult>& slowest) {
    if (slowest.size() == most_slowest && result.seconds <= slowest.back().seconds) return;
    const auto is_faster = [&](const SavedResult& other) { return other.seconds < result.seconds; };
    SavedResult& kept = *slowest.insert(std::find_if(slowest.begin(), slowest.end(), is_faster), result);
    kept.moves = {};
    for (std::string* text : {&kept.id, &kept.algorithm, &kept.heuristic}) *text = text->substr(0, 200);
    if (slowest.size() > most_slowest) slowest.pop_back();
}

void fill_bars(const std::vector<CostAndTime>& points, BatchSummary& summary) {
    const auto [least, most] =
        std::minmax_element(points.begin(), points.end(), [](CostAndTime a, CostAndTime b) { return a.cost < b.cost; });
    summary.least_cost = least->cost;
    summary.most_cost = most->cost;
    summary.bar_width = (most->cost - least->cost) / most_bars + 1;
    summary.bars.resize((most->cost - least->cost) / summary.bar_width + 1);

    std::vector<std::vector<float>> times(summary.bars.size());
    for (const auto [cost, seconds] : points) {
        const std::size_t bar = (cost - summary.least_cost) / summary.bar_width;
        summary.mean_cost += cost;
        ++summary.bars[bar].count;
        if (seconds < 0) continue;
        ++summary.bars[bar].bands[band_of(seconds)];
        times[bar].push_back(seconds);
    }
    summary.mean_cost /= static_cast<double>(points.size());

    for (std::size_t bar = 0; bar < times.size(); ++bar) {
        if (times[bar].empty()) continue;
        const auto middle = times[bar].begin() + std::ssize(times[bar]) / 2;
        std::nth_element(times[bar].begin(), middle, times[bar].end());
        summary.bars[bar].median_seconds = *middle;
    }
}

}  // namespace

BatchSummary summarize(ResultReader& reader) {
    BatchSummary summary;
    std::vector<CostAndTime> points;
    for (SavedResult result; reader.next(result);) {
        ++summary.statuses.at(static_cast<int>(result.status));
        summary.expanded += static_cast<double>(result.expanded);
        const double seconds = std::min(result.seconds.value_or(-1), most_seconds);
        if (result.status == Status::solved) points.push_back({result.cost, static_cast<float>(seconds)});
        if (!result.seconds || result.status == Status::pending) continue;
        summary.timed = true;
        summary.seconds += seconds;
        keep_if_slow(result, summary.slowest);
    }
    if (!points.empty()) fill_bars(points, summary);
    return summary;
}

}  // namespace psearch::results
