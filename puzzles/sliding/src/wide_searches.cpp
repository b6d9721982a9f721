#include "sliding/board.hpp"

template class psearch::TypedProblem<sliding::Game<sliding::Wide>>;
