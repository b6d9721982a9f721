// Random instances that depend on nothing but the request and the domain's options: `psearch generate`.
#pragma once

#include <optional>
#include <string>

#include "psearch/erasure/puzzle.hpp"
#include "psearch/results/generation/cost_filter.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch::results {

struct GenerateRequest {
    std::uint64_t count = 1;
    std::uint64_t seed = 1;
    std::optional<int> scramble{};         // the length of a random walk from the goal; by default any random instance
    std::optional<CostRange> cost{};       // keep only the instances with such an optimal cost
    std::optional<std::uint64_t> tries{};  // give up on `cost` below one match in this many
};

// In both, `settings` are for the searches that `request.cost` needs, and `settings.notice` hears of their progress.
// They throw UsageError if the domain cannot generate such instances.

Batch generate(const Puzzle& puzzle, const GenerateRequest& request, const Settings& settings = {});
/// Writes the same instances as an input file, which appears whole or not at all. Without `request.cost`, memory does
/// not grow with their number.
void generate_to_file(const Puzzle& puzzle, const GenerateRequest& request, const std::string& path,
                      const Settings& settings = {});

/// Instances for `check`: some near the goal, where a plain search gets to it, and a few random ones. It has only the
/// kinds that the domain can make, and so may be empty.
Batch generate_check_cases(const Puzzle& puzzle, std::uint64_t seed);

}  // namespace psearch::results
