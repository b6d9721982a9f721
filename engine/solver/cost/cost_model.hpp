// The cost model: what searching and precomputing cost, and which precomputation is worth buying. It is all pure
// functions of counts, in the currency and by the rule of domain/work.hpp.
//
// The rent is the work that searches have taken since the last purchase, and that the rest of the batch is expected to
// take. The forecast counts for more the more instances it rests on, so one hard instance among many easy ones does not
// buy what only a hard batch needs. Whether a purchase is dropped again is decided in instance/run_state.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "psearch/domain/work.hpp"
#include "psearch/erasure/problem.hpp"
#include "psearch/heuristics/layer_sizes.hpp"

namespace psearch {

/// Measured on the built-in domains. Only the ratios matter: a core that is slower at one is slower at all.
/// Those of a search are whole numbers, so that their sums are exact in any order.
namespace prices {
inline constexpr Work instance = 500;            // posing it and starting its search
inline constexpr Work node = 10;                 // generating a child, and estimating it
inline constexpr Work stored_node = 40;          // more, with a visited table
inline constexpr Work table_sum = 10;            // more, for each sum of look-ups
inline constexpr Work ordinary_expansion = 500;  // the unit in which a space states its own effort
inline constexpr Work table = 0.5e6;             // finding and opening one
inline constexpr Work table_entry_built = 12;
inline constexpr Work table_byte_loaded = 0.15;
inline constexpr Work perimeter_state = 40;
}  // namespace prices

/// The price of one generated node. `table_sums` is 0 unless the heuristic is tables.
Work price_of_node(const AlgorithmTraits& algorithm, std::size_t state_bytes, std::size_t table_sums);

/// What the searches of one space have done.
struct WorkRecord {
    Work work = 0;
    std::uint64_t expanded = 0;
    std::uint64_t finished = 0;  // instances
    // The part of those in searches that were long enough to use tables.
    Work long_work = 0;
    std::uint64_t long_finished = 0;
    std::array<Work, 64> work_by_depth{};  // of the finished instances, by the cost that their proof reached

    WorkRecord& operator+=(const WorkRecord& other);
};

/// The evidence for a purchase.
struct Evidence {
    const WorkRecord& since_purchase;
    std::uint64_t long_finished = 0;  // ever
    std::uint64_t instances_to_come = 0;
};

struct TableCost {
    Work price = 0;
    std::size_t bytes = 0;  // at the peak, with room for the searches
};

struct TableChoices {
    int present_level = no_tables;
    int levels = 0;  // that may fit
    std::size_t available_bytes = 0;
    std::function<bool(int level)> is_cached;
    std::function<TableCost(int level)> cost_of_level;  // itself slow, unless the level is cached
};

/// The highest level that the rent pays for and that fits, or `no_tables` if none is above the present one.
int table_level_worth_buying(const Evidence& evidence, const TableChoices& choices);

struct PerimeterChoices {
    const LayerSizes* present = nullptr;  // null if there is no perimeter yet
    Cost max_radius = infinite;
    std::size_t available_bytes = 0;
    int threads = 1;  // all of which wait for it
};

/// The radius that saves the most beyond its price, or 0 if none above the present one saves anything.
Cost perimeter_radius_worth_buying(const Evidence& evidence, const PerimeterChoices& choices);

}  // namespace psearch
