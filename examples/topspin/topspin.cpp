#include "topspin.hpp"

PSEARCH_DOMAIN(topspin, TopSpin)
