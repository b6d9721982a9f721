#include "psearch/solver/method.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace psearch {

Method::Method(const Puzzle& puzzle, const Settings& settings)
    : algorithm(settings.algorithm),
      may_switch(algorithm == Algorithm::automatic),
      limit(settings.max_cost.value_or(puzzle.default_max_cost())) {
    const Description& domain = puzzle.description();
    if (settings.threads < 1) throw UsageError("the number of threads must be at least 1");
    if (algorithm == Algorithm::bidirectional && !domain.two_ended) {
        throw UsageError(fmt::format(
            "bidirectional search needs a single goal state and reversible moves, which {} lacks", domain.name));
    }
    if (settings.heuristic != "auto") {
        const auto named = std::find(domain.heuristics.begin(), domain.heuristics.end(), settings.heuristic);
        if (named == domain.heuristics.end()) {
            throw UsageError(fmt::format("{} has no heuristic '{}'; choose from auto, {}", domain.name,
                                         settings.heuristic, fmt::join(domain.heuristics, ", ")));
        }
        heuristic = static_cast<int>(named - domain.heuristics.begin());
    }
    if (may_switch) {
        const Algorithm blind = domain.two_ended ? Algorithm::bidirectional : Algorithm::bfs;
        algorithm = heuristic == 0 ? blind : domain.preferred;
    } else if (!uses_heuristic(algorithm) && heuristic > 0) {
        throw UsageError(
            fmt::format("{} uses no heuristic; leave out --heuristic, or choose astar", name_of(algorithm)));
    }
    shares = may_switch || !heuristic;
    uses_perimeter =
        !heuristic && (may_switch || algorithm == Algorithm::bidirectional) && domain.two_ended && !domain.weighted;
    rents_tables = !heuristic && uses_heuristic(algorithm) && domain.table_levels > 0;
    first_table = static_cast<int>(domain.heuristics.size()) - domain.table_levels;
}

}  // namespace psearch
