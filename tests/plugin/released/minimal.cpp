#include "hanoi.hpp"

PSEARCH_DOMAIN(minimal, Hanoi)
