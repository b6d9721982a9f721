#include "psearch/cluster/launch/footprint.hpp"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

#include "psearch/base/resident_limit.hpp"
#include "psearch/cluster/launch/grant.hpp"
#include "psearch/cluster/launch/system_values.hpp"

namespace psearch::cluster {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

std::size_t status_bytes(const char* key) { return number_in(file_text("/proc/self/status"), key).value_or(0) * 1024; }

/// An upper estimate of what a run adds to the process, apart from searches and tables.
std::size_t growth(int threads, int ranks, std::uint64_t instances) {
    const std::size_t code_and_stacks = 4 * mebibyte + threads * mebibyte / 2;
    const std::size_t messages = ranks > 1 ? 6 * mebibyte : 0;
    const std::size_t results = std::min<std::size_t>(instances * 256, (12 + 4 * threads) * mebibyte);
    return code_and_stacks + messages + results;
}

std::size_t room_under(int resource, const char* key_of_use) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return limit.rlim_cur == RLIM_INFINITY ? unlimited : saturating_minus(limit.rlim_cur, status_bytes(key_of_use));
}

std::size_t default_stack_bytes() {
    pthread_attr_t attributes;
    std::size_t bytes = 0;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_getstacksize(&attributes, &bytes);
    ::pthread_attr_destroy(&attributes);
    return bytes;
}

}  // namespace

void limit_malloc_caching() {
    ::mallopt(M_MMAP_THRESHOLD, mebibyte);
    ::mallopt(M_TRIM_THRESHOLD, mebibyte / 2);
}

std::size_t process_overhead(int threads, int ranks, std::uint64_t instances) {
    return resident_bytes() + growth(threads, ranks, instances);
}

void fit_address_space(Settings& settings, int ranks, std::uint64_t instances) {
    const std::size_t room = std::min(room_under(RLIMIT_AS, "VmSize:"), room_under(RLIMIT_DATA, "VmData:"));
    if (room == unlimited) return;
    ::mallopt(M_ARENA_MAX, 1);  // each further arena reserves 64 MiB of addresses

    // Each search thread exists in TBB and in OpenMP; one more pair coordinates and keeps the journal.
    const std::size_t pair = 2 * default_stack_bytes();
    settings.threads = static_cast<int>(std::clamp<std::size_t>(room / 2 / pair, 1, settings.threads));
    const std::size_t needs = (settings.threads + 1) * pair + growth(settings.threads, ranks, instances);
    settings.memory = std::min(settings.memory, saturating_minus(room, needs) / 10 * 9);
    settings.ranks_on_host = 1;  // a shared table takes its full size in every address space
}

std::size_t peak_resident_bytes() { return status_bytes("VmHWM:"); }

}  // namespace psearch::cluster
