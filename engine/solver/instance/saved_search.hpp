// The checkpoint of an instance, and the bytes that journals store it as.
#pragma once

#include <string>
#include <string_view>

#include "psearch/algorithms/search.hpp"

namespace psearch {

struct SavedSearch {
    ResumePoint resume_point;
    NodeCounts counts;
    double seconds = 0;

    /// Collective. Rank 0 gets the bytes, with every rank's tasks and counts.
    std::string gather(Communicator& communicator) const;
    /// Collective. Reads rank 0's bytes; the tasks and counts stay there, and the other ranks get the rest.
    /// Empty bytes, or those of a later version, start afresh.
    static SavedSearch scatter(std::string_view bytes, Communicator& communicator);
};

}  // namespace psearch
