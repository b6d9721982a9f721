// The two formats of a results file, text and JSON. Both have a line a result; see docs/command-line.md.
#pragma once

#include <array>
#include <string_view>

#include "psearch/domain/types.hpp"

namespace psearch::results {

struct OutputFormat {
    bool json = false;
    bool moves = false;  // in text; JSON always has them

    bool has_moves() const { return json || moves; }
    bool operator==(const OutputFormat&) const = default;
};

/// How the text format spells a status. A solved instance is the exception: its line has the cost instead.
inline constexpr std::array<std::string_view, status_names.size()> status_texts{
    "solved", "-1", "too difficult", "timeout", "out of memory", "pending", "out of range"};

constexpr std::string_view text_of(Status status) { return status_texts[static_cast<int>(status)]; }

}  // namespace psearch::results
