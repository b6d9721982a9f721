// Boards as people write them: on one line, perhaps after an id, or as a grid.
#pragma once

#include <optional>
#include <string>

#include "layout.hpp"
#include "psearch/domain/reader.hpp"

namespace tiles {

struct Written {
    Size size;
    sliding::Labels labels;
};

/// Reads `WxH`. Throws UsageError.
Size parse_size(const std::string& text);

/// Without a stated size, squares from 3x3 are recognised.
Written read_board(psearch::Reader& reader, std::optional<Size> stated);

std::string write_board(const Written& board);

}  // namespace tiles
