// All the algorithms. To add one, write a file that ends in a `Registration` for the next free number, and include it
// here. It is then compiled for every domain, and --algorithm, `psearch check` and the tests know of it.
#pragma once

#include "psearch/algorithms/astar.hpp"              // 3
#include "psearch/algorithms/bidirectional.hpp"      // 2
#include "psearch/algorithms/branch_and_bound.hpp"   // 5
#include "psearch/algorithms/breadth_first.hpp"      // 1
#include "psearch/algorithms/ida_star.hpp"           // 4
#include "psearch/algorithms/partial_expansion.hpp"  // a form of A*

namespace psearch {

/// Calls `visit(number, Registration<number>())` for each algorithm, in the order of their numbers.
template <int first = 1, class Visit>
constexpr void for_each_algorithm(Visit&& visit) {
    constexpr auto number = static_cast<Algorithm>(first);
    if constexpr (requires { sizeof(Registration<number>); }) {
        visit(number, Registration<number>());
        for_each_algorithm<first + 1>(visit);
    }
}

}  // namespace psearch
