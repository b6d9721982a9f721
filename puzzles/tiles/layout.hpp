// The rectangular boards, and the tables that suit each.
#pragma once

#include <cstdint>

#include "sliding/layout.hpp"

namespace tiles {

inline constexpr int most_cells = 25;

struct BoardSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    int cells() const { return static_cast<int>(width * height); }
};

sliding::Layout layout(BoardSize size, bool blank_last);

}  // namespace tiles
