// The domains that the program can name.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "psearch/erasure/puzzle.hpp"

namespace psearch::cli {

std::vector<std::string> built_in_domains();

/// A built-in domain by its name, or a plug-in by its path; not yet prepared. Throws UsageError.
std::unique_ptr<Puzzle> open_domain(const std::string& name);

}  // namespace psearch::cli
