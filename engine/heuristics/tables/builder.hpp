// Builds a pattern database by breadth-first sweeps over its entries, with OpenMP.
#pragma once

#include <span>

#include "psearch/base/memory.hpp"
#include "psearch/heuristics/tables/table.hpp"
#include "psearch/parallel/budget.hpp"

namespace psearch {

/// The room that a source's table takes. The source must be prepared.
struct TableShape {
    explicit TableShape(const TableSource& source);

    std::uint64_t entries;
    bool packed;
    std::size_t bytes;
    std::size_t bytes_to_build;
};

/// Fills `table`, which has the bytes of the source's shape. False if the stop_flags stopped it. Throws std::bad_alloc.
/// Not to be called from a task of the thread pool.
bool build_table(const TableSource& source, std::span<std::uint8_t> table, Memory& memory, int threads,
                 const StopFlags& stop_flags);

}  // namespace psearch
