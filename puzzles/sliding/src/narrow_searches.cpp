#include "sliding/board.hpp"

template class psearch::TypedProblem<sliding::Game<std::uint64_t>>;
