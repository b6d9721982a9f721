#include "psearch/cluster/launch/grant.hpp"

#include <unistd.h>

#include <array>
#include <map>
#include <sstream>

#include "psearch/cluster/launch/system_values.hpp"

namespace psearch::cluster {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

/// Absent and 0 both mean that there is no other limit.
void lower(std::size_t& limit, std::optional<std::size_t> other) {
    if (other && *other > 0) limit = std::min(limit, *other);
}

/// The names in a control group's folder, which differ between the two versions.
struct MemoryFiles {
    std::array<const char*, 2> limits;
    std::array<const char*, 2> in_use;  // in memory.stat: what the kernel cannot take back
};
constexpr MemoryFiles version_1{{"memory.limit_in_bytes", "memory.memsw.limit_in_bytes"},
                                {"total_rss ", "total_shmem "}};
constexpr MemoryFiles version_2{{"memory.max", "memory.high"}, {"anon ", "shmem "}};

void limit_memory(HostLimits& limits, const std::string& folder, const MemoryFiles& files) {
    constexpr std::size_t stands_for_none = std::size_t{1} << 62U;
    std::size_t limit = unlimited;
    for (const char* name : files.limits) lower(limit, number_in(file_text(folder + name)));
    if (limit >= stands_for_none) return;
    const std::string statistics = file_text(folder + "memory.stat");
    for (const char* key : files.in_use) limit = saturating_minus(limit, number_in(statistics, key).value_or(0));
    limits.memory = std::min(limits.memory, limit);
}

/// `quota` is a time, and the period in which it may be spent.
void limit_cores(HostLimits& limits, const std::string& quota) {
    std::istringstream fields(quota);
    long time = 0;
    long period = 0;
    if (fields >> time >> period && time > 0 && period > 0) lower(limits.cores, (time + period - 1) / period);
}

/// Each line of /proc/self/cgroup is ID:CONTROLLERS:PATH, and a limit may sit on any ancestor of the path.
void limit_by_control_groups(HostLimits& limits, const std::string& root) {
    std::istringstream lines(file_text(root + "/proc/self/cgroup"));
    std::string id;
    std::string controllers;
    std::string path;
    while (std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path)) {
        const auto has = [&](const char* name) { return ("," + controllers + ",").find(name) != std::string::npos; };
        if (!path.ends_with('/')) path += '/';
        for (std::size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1)) {
            const std::string folder =
                std::string(root).append("/sys/fs/cgroup/" + controllers).append(path, 0, end + 1);
            if (controllers.empty()) {
                limit_memory(limits, folder, version_2);
                limit_cores(limits, file_text(folder + "cpu.max"));
            }
            if (has(",memory,")) limit_memory(limits, folder, version_1);
            if (has(",cpu,")) {
                limit_cores(limits, file_text(folder + "cpu.cfs_quota_us") + file_text(folder + "cpu.cfs_period_us"));
            }
        }
    }
}

void limit_by_slurm(HostLimits& limits) {
    const std::optional<std::size_t> cores = environment_number("SLURM_CPUS_ON_NODE");
    lower(limits.cores, cores);
    lower(limits.memory, environment_number("SLURM_MEM_PER_NODE").value_or(0) * mebibyte);
    lower(limits.memory, environment_number("SLURM_MEM_PER_CPU").value_or(0) * cores.value_or(1) * mebibyte);
}

}  // namespace

HostLimits HostLimits::read(const std::string& root) {
    HostLimits limits;
    lower(limits.memory, number_in(file_text(root + "/proc/meminfo"), "MemAvailable:").value_or(0) * 1024);
    limit_by_control_groups(limits, root);
    limit_by_slurm(limits);
    return limits;
}

Cores own_cores() {
    unpin_from_openmp_place();
    return cores_of(0);
}

Grant Grant::share(const HostLimits& limits, const Cores& own, const std::vector<Cores>& on_host) {
    std::map<int, int> ranks_on_core;
    for (const Cores& cores : on_host) {
        for (const int core : cores) ++ranks_on_core[core];
    }
    double cores = 1e-6;  // so that three thirds round down to one
    for (const int core : own) cores += 1.0 / ranks_on_core[core];
    cores = std::min(cores, static_cast<double>(limits.cores) / static_cast<double>(on_host.size()));

    auto threads = static_cast<std::size_t>(cores);
    lower(threads, environment_number("SLURM_CPUS_PER_TASK"));
    lower(threads, environment_number("OMP_NUM_THREADS"));

    // mpirun itself is not bound, so its affinity mask shows all the cores that the job has.
    const bool under_mpirun = environment_number("OMPI_COMM_WORLD_SIZE").has_value();
    const std::size_t usable = under_mpirun ? std::min(cores_of(::getppid()).size(), limits.cores) : 0;

    constexpr std::size_t percent_used = 90;  // the rest is for the kernel, the launcher and files being written
    return {.cores = cores,
            .threads = std::max(1, static_cast<int>(threads)),
            .memory = limits.memory / on_host.size() / 100 * percent_used,
            .ranks_on_host = static_cast<int>(on_host.size()),
            .idle_cores = static_cast<int>(saturating_minus(usable, ranks_on_core.size()))};
}

}  // namespace psearch::cluster
