#include "psearch/algorithms/catalog.hpp"

#include <array>

namespace psearch {
namespace {

constexpr std::size_t algorithm_count = [] {
    std::size_t count = 1;  // for "auto"
    for_each_algorithm([&](Algorithm /*number*/, auto /*registration*/) { ++count; });
    return count;
}();

constexpr auto all_traits = [] {
    std::array<AlgorithmTraits, algorithm_count> traits{{{.name = "auto"}}};
    for_each_algorithm([&](Algorithm number, auto entry) { traits[static_cast<int>(number)] = entry.traits; });
    return traits;
}();

constexpr auto all_names = [] {
    std::array<std::string_view, algorithm_count> names;
    for (std::size_t i = 0; i < algorithm_count; ++i) names[i] = all_traits[i].name;
    return names;
}();

}  // namespace

const AlgorithmTraits& traits_of(Algorithm algorithm) { return all_traits.at(static_cast<int>(algorithm)); }
std::span<const std::string_view> algorithm_names() { return all_names; }

}  // namespace psearch
