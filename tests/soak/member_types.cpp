// Compiled four times, so that the parts build side by side.
#include "soak/member_types.hpp"

#ifdef WEIGHTED
template std::vector<members::Factory> members::factories<WEIGHTED, INCREMENTAL>();
#endif
