#include "unlock/unlock.hpp"

#include "psearch/psearch.hpp"

PSEARCH_DOMAIN(unlock, psearch::unlock::Unlock)
