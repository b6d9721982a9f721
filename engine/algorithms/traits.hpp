// What the solver and the command line know of each algorithm.
#pragma once

#include <span>
#include <string_view>

#include "psearch/domain/types.hpp"

namespace psearch {

struct AlgorithmTraits {
    std::string_view name;  // as --algorithm takes it, and as results show it
    bool uses_heuristic = true;
    bool searches_from_goal = false;  // so it needs a `TwoEnded` space
    bool stores_states = true;        // in a visited table, which makes a node several times dearer
    /// Whether it finds out soon enough that a finite space has no solution. If not, the prover runs beside it.
    bool exhausts_finite_spaces = true;
};

/// Each algorithm's file specialises this for its number, with two members:
///     static constexpr AlgorithmTraits traits{.name = "astar"};
///     template <class S, class Heuristic> using Type = AStar<S, Heuristic>;    // a `Search`
template <Algorithm number>
struct Registration;

const AlgorithmTraits& traits_of(Algorithm algorithm);
/// By number, from "auto".
std::span<const std::string_view> algorithm_names();
inline std::string_view name_of(Algorithm algorithm) { return algorithm_names()[static_cast<int>(algorithm)]; }

}  // namespace psearch
