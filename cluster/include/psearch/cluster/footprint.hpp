// The memory that the process needs for itself, besides searches and tables.
#pragma once

#include <cstddef>
#include <cstdint>

#include "psearch/solver/settings.hpp"

namespace psearch::cluster {

/// By default malloc learns to keep up to 64 MiB of freed memory at the top of each thread's arena, where no call can
/// reclaim it. Call this before threads start.
void limit_what_malloc_keeps();

/// What it holds now, and what threads, messages and results under way will add for a batch of this size.
std::size_t own_needs(int threads, int ranks, std::uint64_t instances);

/// Lowers the memory, and the threads if their stacks would crowd it out, to what `ulimit -v` and `-d` leave.
/// Call it before threads start.
void fit_address_space(Settings& settings, int ranks, std::uint64_t instances);

/// The most that was ever resident.
std::size_t peak_resident_bytes();

}  // namespace psearch::cluster
