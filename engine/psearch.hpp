// The one header that a domain includes.
#pragma once

#include <memory>

#include "psearch/erasure/typed_puzzle.hpp"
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
