// A state as something to look at: unit squares on a plane.
#pragma once

#include <string>
#include <vector>

namespace psearch {

struct Square {
    double x = 0;       // rightwards, in whole or half squares
    double y = 0;       // downwards, in whole squares
    int colour = 0;     // from 0; equal numbers get equal colours
    std::string label;  // a few characters, or none
};

using Picture = std::vector<Square>;

}  // namespace psearch
