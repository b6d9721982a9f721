#include "psearch/solver/method.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace psearch {
namespace {

std::optional<int> find_heuristic(const Description& domain, const std::string& name) {
    if (name == "auto") return std::nullopt;
    const auto found = std::find(domain.heuristics.begin(), domain.heuristics.end(), name);
    if (found == domain.heuristics.end()) {
        throw UsageError(fmt::format("{} has no heuristic '{}'; choose from auto, {}", domain.name, name,
                                     fmt::join(domain.heuristics, ", ")));
    }
    return static_cast<int>(found - domain.heuristics.begin());
}

Algorithm choose_first_algorithm(const Description& domain, Algorithm named, std::optional<int> heuristic) {
    if (named == Algorithm::automatic) {
        const Algorithm blind = domain.two_ended ? Algorithm::bidirectional : Algorithm::bfs;
        return heuristic == 0 ? blind : domain.preferred;
    }
    const AlgorithmTraits& traits = traits_of(named);
    if (traits.searches_from_goal && !domain.two_ended) {
        throw UsageError(fmt::format("{} search needs a single goal state and reversible moves, which {} lacks",
                                     traits.name, domain.name));
    }
    if (!traits.uses_heuristic && heuristic > 0) {
        throw UsageError(fmt::format("{} uses no heuristic; leave out --heuristic, or choose astar", traits.name));
    }
    return named;
}

}  // namespace

Method Method::of(const Puzzle& puzzle, const Settings& settings) {
    if (settings.threads < 1) throw UsageError("the number of threads must be at least 1");
    const Cost max_cost = std::min(settings.max_cost.value_or(puzzle.default_max_cost()), infinite);
    if (max_cost < 0) throw UsageError("the cost limit must be 0 or more");
    if (!(settings.time_limit >= 0)) throw UsageError("the time limit must be 0 seconds or more");
    const Description& domain = puzzle.description();
    const std::optional<int> heuristic = find_heuristic(domain, settings.heuristic);
    const Algorithm algorithm = choose_first_algorithm(domain, settings.algorithm, heuristic);
    const bool chooses_algorithm = settings.algorithm == Algorithm::automatic;
    const bool may_use_perimeter = chooses_algorithm || traits_of(algorithm).searches_from_goal;
    return {.first_algorithm = algorithm,
            .chooses_algorithm = chooses_algorithm,
            .named_heuristic = heuristic,
            .max_cost = max_cost,
            .own_heuristic = domain.estimated ? 1 : 0,
            .first_table = static_cast<int>(domain.heuristics.size()) - domain.table_levels,
            .sharpens = !heuristic && domain.sharpenable,
            .buys_tables = !heuristic && traits_of(algorithm).uses_heuristic && domain.table_levels > 0,
            .buys_perimeter = !heuristic && may_use_perimeter && domain.two_ended && !domain.weighted,
            .pools_effort = chooses_algorithm || !heuristic};
}

}  // namespace psearch
