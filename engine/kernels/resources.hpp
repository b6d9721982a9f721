// What every kernel works with, and what it counts.
#pragma once

#include <cstdint>

#include "psearch/base/memory.hpp"
#include "psearch/parallel/communicator.hpp"
#include "psearch/parallel/thread_pool.hpp"

namespace psearch {

struct Resources {
    Memory& memory;
    ThreadPool& pool;
    Communicator& communicator;
};

struct NodeCounts {
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;

    NodeCounts& operator+=(const NodeCounts& other) {
        expanded += other.expanded;
        generated += other.generated;
        return *this;
    }
    NodeCounts operator+(const NodeCounts& other) const { return NodeCounts(*this) += other; }
    NodeCounts operator-(const NodeCounts& other) const {
        return {expanded - other.expanded, generated - other.generated};
    }
};

}  // namespace psearch
