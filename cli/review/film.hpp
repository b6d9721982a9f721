// A solution as a row of pictures.
#pragma once

#include <string>
#include <vector>

#include "psearch/domain/picture.hpp"

namespace psearch::cli {

struct Film {
    std::string title;
    std::string verdict;
    std::vector<std::string> moves;
    std::vector<Picture> frames;  // the start, and one after each move
};

/// The frames side by side, in rows of at most `columns` characters where one fits.
std::string draw_as_text(const Film& film, int columns, bool coloured);

}  // namespace psearch::cli
