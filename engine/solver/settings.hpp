// How to search, and within which limits.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "psearch/domain/types.hpp"
#include "psearch/heuristics/tables/table_settings.hpp"

namespace psearch {

struct Settings {
    Algorithm algorithm = Algorithm::automatic;
    std::string heuristic = "auto";
    std::optional<Cost> max_cost;  // unset: the domain's default; `infinite` or more: none
    bool moves = true;             // whether results carry them

    int threads = 1;
    std::size_t memory = std::size_t{4} << 30U;                   // for searches and tables
    double time_limit = std::numeric_limits<double>::infinity();  // seconds of search an instance
    int ranks_on_host = 1;                                        // that share a cached table's memory
    CacheSettings cache;
    /// For a program that does nothing else: searches also run out of memory where the whole process would pass this.
    std::optional<std::size_t> process_memory;

    /// Once this is true, searches and table builds end within milliseconds. Safe to set from a signal handler.
    const std::atomic<bool>* stop = nullptr;
    /// Told of what a waiting user should know, such as the start of a long table build.
    std::function<void(std::string_view)> notice;
};

}  // namespace psearch
