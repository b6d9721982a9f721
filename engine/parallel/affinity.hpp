// The cores that a thread may run on, and how to undo what OpenMP does to them.
//
// Under OMP_PROC_BIND or OMP_PLACES, OpenMP pins the main thread as the program starts, and any thread that opens a
// parallel region, for good. Every rank of a host would pin its threads to the same first cores.
#pragma once

#include <vector>

namespace psearch {

/// Ascending numbers of cores.
using Cores = std::vector<int>;

/// Of a process's main thread, or for 0 of the calling thread.
Cores cores_of(int process);

/// Lets the calling thread run on all of OpenMP's places. Does nothing unless OpenMP pins threads.
void unpin_from_openmp_place();

}  // namespace psearch
