// The memory that the process needs for itself, besides searches and tables.
#pragma once

#include <cstddef>
#include <cstdint>

#include "psearch/solver/settings.hpp"

namespace psearch::cluster {

/// By default malloc learns to keep up to 64 MiB of freed memory at the top of each thread's arena, where no call can
/// reclaim it. This turns that off. Call it before threads start.
void limit_malloc_caching();

/// The bytes that are resident now, plus what threads, messages and buffered results will add for a batch of this size.
std::size_t process_overhead(int threads, int ranks, std::uint64_t instances);

/// Lowers the memory, and the threads if their stacks would crowd it out, to what `ulimit -v` and `-d` leave.
/// Call it before threads start.
void fit_address_space(Settings& settings, int ranks, std::uint64_t instances);

std::size_t peak_resident_bytes();

}  // namespace psearch::cluster
