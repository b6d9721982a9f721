// The one header that a domain includes.
#pragma once

#include <memory>

#include "psearch/domain/abstraction.hpp"
#include "psearch/domain/domain.hpp"
#include "psearch/domain/work.hpp"
#include "psearch/erasure/typed_problem.hpp"
#include "psearch/erasure/typed_puzzle.hpp"
#include "psearch/heuristics/move_pruning.hpp"
#include "psearch/solver/solver.hpp"

#ifdef PSEARCH_PLUGIN
#define PSEARCH_PLUGIN_ENTRY(NAME)                                                                                   \
    extern "C" [[gnu::visibility("default")]] int psearch_interface_version() { return psearch::interface_version; } \
    extern "C" [[gnu::visibility("default")]] psearch::Puzzle* psearch_make_puzzle() {                               \
        return psearch::domains::NAME().release();                                                                   \
    }
#else
#define PSEARCH_PLUGIN_ENTRY(NAME)
#endif

/// Registers a domain, at global scope. It defines `std::unique_ptr<Puzzle> psearch::domains::NAME()`, and in a
/// plug-in also the entry points that the program looks for.
#define PSEARCH_DOMAIN(NAME, TYPE)                                      \
    namespace psearch::domains {                                        \
    std::unique_ptr<Puzzle> NAME() { return make_puzzle<TYPE>(#NAME); } \
    }                                                                   \
    PSEARCH_PLUGIN_ENTRY(NAME)

/// The searches are templates, which every source file that poses an instance on a space compiles again. These two, at
/// global scope, have them compiled once. Put `PSEARCH_DECLARE_SEARCHES(MySpace)` in the header, after the space, and
/// `PSEARCH_DEFINE_SEARCHES(MySpace)` in one source file.
#define PSEARCH_DECLARE_SEARCHES(...) extern template class psearch::TypedProblem<__VA_ARGS__>;
#define PSEARCH_DEFINE_SEARCHES(...) template class psearch::TypedProblem<__VA_ARGS__>;
