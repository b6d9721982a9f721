// Input files, as the commands name them.
#pragma once

#include <string>
#include <vector>

#include "psearch/cluster/file.hpp"
#include "psearch/erasure/puzzle.hpp"

namespace psearch::cli {

/// "-" is stdin, and says that it waits if that is a terminal. Throws UsageError.
File open_input(const std::string& path);

/// The instances of all the files, or of stdin if there are none. Throws UsageError.
Batch read_batch(const Puzzle& puzzle, const std::vector<std::string>& paths, std::size_t most_bytes = ~std::size_t{0});

bool reads_stdin(const std::vector<std::string>& paths);
/// The same paths, but with stdin as the file that it was redirected from, or else left out.
std::vector<std::string> named_inputs(const std::vector<std::string>& paths);

/// Throws UsageError if writing `output` would destroy one of the inputs, under whatever name.
void refuse_overwriting(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace psearch::cli
