// The vocabulary that every layer shares.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace psearch {

using Cost = std::int32_t;

/// The cost of what cannot be done, and the absence of a cost limit. Two of them add without overflow.
inline constexpr Cost infinite = (1 << 30) - 1;

/// An algorithm's number, which journals store. These are the ones that domains and the solver refer to by name; a
/// further algorithm just takes the next number, in its own file. See algorithms/catalog.hpp.
enum class Algorithm : std::uint8_t { automatic, bfs, bidirectional, astar, ida, dfbnb };

/// Journals store the values: append to them, never reorder.
enum class Status : std::uint8_t { solved, unsolvable, over_limit, timeout, out_of_memory, pending, out_of_range };

inline constexpr std::array<std::string_view, 7> status_names{"solved",        "unsolvable", "over_limit",  "timeout",
                                                              "out_of_memory", "pending",    "out_of_range"};

constexpr std::string_view name_of(Status status) { return status_names.at(static_cast<int>(status)); }
constexpr bool is_proved(Status status) {
    return status == Status::solved || status == Status::unsolvable || status == Status::over_limit;
}

/// Bad options or bad input. The message is one line, fit to show as it is.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace psearch
