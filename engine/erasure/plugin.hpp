// Domains that come as shared libraries.
#pragma once

#include <memory>
#include <string>

#include "psearch/erasure/puzzle.hpp"

namespace psearch {

/// Loads a library made by `psearch_add_domain`, and sets `Puzzle::build` to the hash of its file. `path` is never
/// searched for. The library stays loaded, because what it throws or returns may outlive the puzzle.
/// Throws UsageError for a file that is no usable plug-in, and std::runtime_error if the domain's constructor throws.
std::unique_ptr<Puzzle> load_plugin(const std::string& path);

}  // namespace psearch
