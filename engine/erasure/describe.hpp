// Finds out what a domain can do from the members that it has.
#pragma once

#include "psearch/domain/abstraction.hpp"
#include "psearch/domain/domain.hpp"
#include "psearch/erasure/puzzle.hpp"

namespace psearch {

template <class D>
Description describe(std::string_view name) {
    using S = SpaceOf<D>;
    Description is;
    is.name = name;
    if constexpr (requires { D::summary; }) is.summary = D::summary;
    is.estimated = Estimated<S> || Incremental<S>;
    is.sharpenable = Sharpenable<S>;
    is.weighted = Weighted<S>;
    is.two_ended = TwoEnded<S>;
    is.decidable = Decidable<S>;
    is.relaxable = Relaxable<D>;

    for (std::size_t number = 1; number < algorithm_names().size(); ++number) {
        const auto algorithm = static_cast<Algorithm>(number);
        if (is.two_ended || !traits_of(algorithm).searches_from_goal) is.algorithms.push_back(algorithm);
    }
    const Algorithm blind = is.two_ended ? Algorithm::bidirectional : Algorithm::bfs;
    is.preferred = is.estimated || Tabled<S> ? Algorithm::astar : blind;
    if constexpr (PrefersAlgorithm<S>) is.preferred = S::preferred;

    is.heuristics = {"none"};
    if (is.estimated) is.heuristics.emplace_back("own");
    if constexpr (requires { S::heuristic_name; }) is.heuristics.back() = is.estimated ? S::heuristic_name : "none";
    if constexpr (Sharpenable<S>) is.heuristics.emplace_back(S::sharpened_name);
    if constexpr (Tabled<S>) {
        is.table_levels = S::table_names.size();
        is.heuristics.insert(is.heuristics.end(), S::table_names.begin(), S::table_names.end());
    }

    const auto note = [&](bool found, const char* feature) {
        if (found) is.features.emplace_back(feature);
    };
    note(is.weighted, "move costs");
    note(is.estimated, Incremental<S> ? "an incremental heuristic" : "a heuristic");
    note(Reversible<S>, "reversible moves");
    note(is.two_ended, "one goal state");
    note(Tabled<S>, "abstractions");
    note(is.relaxable, "relaxations");
    note(is.decidable, "a solvability test");
    note(Pruned<S> || Deliberate<S>, "move pruning");
    note(Local<S>, "a locality hash");
    note(Sampled<D>, "random instances");
    note(Drawn<S> || DrawnWithMoves<S>, "a drawing");
    return is;
}

}  // namespace psearch
