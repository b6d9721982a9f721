// The cores and the memory that a rank may use: its share of what the scheduler and the system allow.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "psearch/parallel/affinity.hpp"

namespace psearch::cluster {

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// What all the job's processes on a host may use together, as far as control groups, Slurm and free memory say.
struct HostLimits {
    std::size_t cores = unlimited;
    std::size_t memory = unlimited;

    /// Looks for /proc and /sys under `root`.
    static HostLimits read(const std::string& root = "");
};

/// The cores of this process. Undoes the pinning of the main thread by OMP_PROC_BIND, which all threads would inherit.
Cores own_cores();

/// One rank's share of its host.
struct Grant {
    double cores = 1;  // less than one where ranks outnumber them
    int threads = 1;
    std::size_t memory = 0;  // for the whole process
    int ranks_on_host = 1;
    int idle_cores = 0;  // of the host, that the launcher's binding keeps all ranks away from

    /// `on_host` has the cores of each of the host's ranks, this one included.
    static Grant share(const HostLimits& limits, const Cores& own, const std::vector<Cores>& on_host);
};

}  // namespace psearch::cluster
