// The triangle's board, and the tables that suit each size.
#pragma once

#include "sliding/layout.hpp"

namespace triangle {

/// Row r has r + 1 cells, and in the goal all of them hold the label r.
sliding::Layout layout(int rows);

}  // namespace triangle
