// The built-in domains, for the program and for callers of the library. Link with psearch::puzzles.
#pragma once

#include <memory>

#include "psearch/solver.hpp"

namespace psearch::domains {

std::unique_ptr<Puzzle> triangle();
std::unique_ptr<Puzzle> unlock();
std::unique_ptr<Puzzle> tiles();

}  // namespace psearch::domains
