// A search that was set aside, as the bytes that journals store.
#pragma once

#include <string>
#include <string_view>

#include "psearch/algorithms/search.hpp"

namespace psearch {

struct SavedSearch {
    Checkpoint checkpoint;
    Counts counts;
    double seconds = 0;

    /// Collective: the first rank gets every rank's tasks.
    std::string gather(Team& team) const;
    /// Empty bytes, or those of a later version, start afresh.
    static SavedSearch read(std::string_view bytes);
};

}  // namespace psearch
