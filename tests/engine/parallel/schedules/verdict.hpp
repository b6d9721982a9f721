// Judges the outcomes of a simulated job against the faults that struck it.
#pragma once

#include "job.hpp"

namespace psearch::simulation {

/// What the job did wrong, or null.
const char* find_violation(const Scenario& scenario, const JobRecord& record);

}  // namespace psearch::simulation
