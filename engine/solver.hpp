// The header that a program includes to solve instances: `solve`, `Solver` and `Settings`.
#pragma once

#include "psearch/solver/solver.hpp"
