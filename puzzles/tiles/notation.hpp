// Boards as people write them: on one line, perhaps after an id, or as a grid.
#pragma once

#include <optional>
#include <string>

#include "layout.hpp"
#include "psearch/domain/reader.hpp"

namespace tiles {

struct ParsedBoard {
    BoardSize size;
    sliding::Labels labels;
};

/// Reads `WxH`. Throws UsageError.
BoardSize parse_size(const std::string& text);

/// Without a stated size, squares from 3x3 are recognised.
ParsedBoard read_board(psearch::Reader& reader, std::optional<BoardSize> stated);

std::string write_board(const ParsedBoard& board);

}  // namespace tiles
