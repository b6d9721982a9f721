#include "psearch/solver/cost/cost_model.hpp"

#include <algorithm>

namespace psearch {
namespace {

/// The work that the rest of the batch is expected to take, as a multiple of the work seen so far. A forecast from few
/// instances is unreliable, so the multiple is at most four for each instance in the sample.
double expected_repeats(const Evidence& evidence, std::uint64_t sample_size) {
    const double repeats =
        static_cast<double>(evidence.instances_to_come) / static_cast<double>(evidence.since_purchase.finished + 1);
    return std::min(repeats, 4.0 * static_cast<double>(sample_size));
}

/// A perimeter settles the instances within it, and helps a deeper one the more the nearer it comes. Below 60% of an
/// instance's depth it is taken to be no help.
Work work_saved_by_perimeter(const WorkRecord& record, Cost present_radius, Cost radius) {
    Work saved = 0;
    for (Cost depth = present_radius + 1; depth < std::ssize(record.work_by_depth); ++depth) {
        const double useless = std::max<double>(present_radius, depth * 0.6);
        saved += record.work_by_depth[depth] * std::clamp((radius - useless) / (depth - useless), 0.0, 1.0);
    }
    return saved;
}

}  // namespace

Work price_of_node(const AlgorithmTraits& algorithm, std::size_t state_bytes, std::size_t table_sums) {
    const std::size_t size_factor = (state_bytes + 15) / 16;  // the prices are for states of up to 16 bytes
    return (prices::node + (algorithm.stores_states ? prices::stored_node : 0)) * static_cast<double>(size_factor) +
           prices::table_sum * static_cast<double>(table_sums);
}

WorkRecord& WorkRecord::operator+=(const WorkRecord& other) {
    work += other.work;
    expanded += other.expanded;
    finished += other.finished;
    long_work += other.long_work;
    long_finished += other.long_finished;
    for (std::size_t depth = 0; depth < work_by_depth.size(); ++depth)
        work_by_depth[depth] += other.work_by_depth[depth];
    return *this;
}

int table_level_worth_buying(const Evidence& evidence, const TableChoices& choices) {
    // Tables save most of the work but not all, so half the forecast counts.
    const Work rent = evidence.since_purchase.long_work * (1 + expected_repeats(evidence, evidence.long_finished) / 2);
    const PrecomputationAccount since_purchase;
    if (!since_purchase.can_afford(prices::table, rent)) return no_tables;

    int best = no_tables;
    bool may_build = true;  // beyond the first level that is too dear, only a cached one can be cheaper
    for (int level = choices.present_level + 1; level < choices.levels; ++level) {
        if (!may_build && !choices.is_cached(level)) continue;
        const TableCost cost = choices.cost_of_level(level);
        const bool affordable = since_purchase.can_afford(cost.price, rent) && cost.bytes <= choices.available_bytes;
        if (affordable) best = level;
        may_build = may_build && affordable;
    }
    return best;
}

Cost perimeter_radius_worth_buying(const Evidence& evidence, const PerimeterChoices& choices) {
    constexpr double bytes_per_state = 40;
    const WorkRecord& record = evidence.since_purchase;
    const double repeats = expected_repeats(evidence, record.finished);
    if (choices.present == nullptr) return choices.max_radius > 0 && record.finished > 1 && repeats > 1 ? 1 : 0;

    const LayerSizes& sizes = *choices.present;
    const Cost present = sizes.radius();
    const double present_states = sizes.total(0, present);
    if (present >= choices.max_radius) return 0;
    if (present < 6 && present_states < 100) return present + 1;  // too few layers for a forecast, and nearly free

    Cost best = 0;
    Work best_gain = 0;
    for (Cost radius = present + 1; radius < std::ssize(record.work_by_depth) && radius <= choices.max_radius;
         ++radius) {
        const double states = sizes.total(0, radius);
        if (states * bytes_per_state > static_cast<double>(choices.available_bytes)) break;
        const Work price = (states - present_states) * prices::perimeter_state * choices.threads;
        const Work rent = work_saved_by_perimeter(record, present, radius) * repeats;
        if (PrecomputationAccount().can_afford(price, rent) && rent - price > best_gain) {
            best = radius;
            best_gain = rent - price;
        }
    }
    // The forecast of far layers is rough, so it is renewed on the way.
    while (best > present + 1 && sizes.total(0, best) > 100 * present_states) --best;
    return best;
}

}  // namespace psearch
