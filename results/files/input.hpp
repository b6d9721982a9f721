// Input files, named as on a command line: "-" is stdin.
#pragma once

#include <string>
#include <vector>

#include "psearch/base/file.hpp"
#include "psearch/erasure/puzzle.hpp"

namespace psearch::results {

/// Throws UsageError if the file cannot be read. If it is stdin and that is a terminal, a prompt goes to stderr.
File open_input(const std::string& path);

/// The instances of all the files, or of stdin if there are none. Throws UsageError for bad input, and for a batch that
/// would take more than `most_bytes` of memory.
Batch read_batch(const Puzzle& puzzle, const std::vector<std::string>& paths, std::size_t most_bytes = ~std::size_t{0});

/// Whether `read_batch` would read stdin.
bool reads_stdin(const std::vector<std::string>& paths);
/// The files that `read_batch` would read. Stdin appears as the file that it was redirected from, or else not at all.
std::vector<std::string> named_inputs(const std::vector<std::string>& paths);

/// Throws UsageError if writing `output` would destroy one of the inputs, under whatever name.
void refuse_overwriting(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace psearch::results
