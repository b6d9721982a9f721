#include "sliding/any_size_game.hpp"

PSEARCH_DEFINE_SEARCHES(sliding::Game<std::uint64_t>)
