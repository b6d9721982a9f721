#include "psearch/parallel/affinity.hpp"

#include <omp.h>
#include <sched.h>

#include <array>

namespace psearch {
namespace {

using CoreMask = std::array<cpu_set_t, 8>;  // as many cores as Linux supports

}  // namespace

Cores cores_of(int process) {
    CoreMask mask{};
    sched_getaffinity(process, sizeof mask, mask.data());
    Cores cores;
    const std::size_t count = CPU_COUNT_S(sizeof mask, mask.data());
    for (int core = 0; cores.size() < count; ++core) {
        if (CPU_ISSET_S(core, sizeof mask, mask.data())) cores.push_back(core);
    }
    return cores;
}

void unpin_from_openmp_place() {
    if (omp_get_num_places() == 0) return;
    CoreMask mask{};
    for (int place = 0; place < omp_get_num_places(); ++place) {
        Cores cores(omp_get_place_num_procs(place));
        omp_get_place_proc_ids(place, cores.data());
        for (const int core : cores) CPU_SET_S(core, sizeof mask, mask.data());
    }
    sched_setaffinity(0, sizeof mask, mask.data());
}

}  // namespace psearch
