// Input files, as the commands name them.
#pragma once

#include <string>
#include <vector>

#include "psearch/cluster/file.hpp"
#include "psearch/puzzle.hpp"

namespace psearch::cli {

/// "-" is stdin, and says that it waits if that is a terminal. Throws UsageError.
cluster::File open_input(const std::string& path);

/// The instances of all the files, or of stdin if there are none. Throws UsageError.
Batch read_batch(const Puzzle& puzzle, const std::vector<std::string>& paths);

/// Throws UsageError if writing `output` would destroy one of the inputs, under whatever name.
void refuse_overwriting(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace psearch::cli
