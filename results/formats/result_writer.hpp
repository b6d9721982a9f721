// Writes results as lines of text or JSON.
#pragma once

#include <string>
#include <vector>

#include "psearch/erasure/batch.hpp"
#include "psearch/results/files/output_file.hpp"
#include "psearch/results/formats/output_format.hpp"

namespace psearch::results {

/// Buffered: call `flush` at the end.
class ResultWriter {
  public:
    /// `heuristics` are the names that `Result::heuristic` refers to.
    ResultWriter(const OutputFile& output, OutputFormat format, const std::vector<std::string>& heuristics);

    void write(const Result& result, std::string_view moves, std::string_view id);
    void flush();

  private:
    // Each writes a line at `out`, without its newline, and gives the end.
    char* text(char* out, const Result& result, std::string_view moves) const;
    char* json(char* out, const Result& result, std::string_view moves, std::string_view id) const;

    const OutputFile& output_;
    OutputFormat format_;
    std::vector<std::string> heuristics_;  // quoted
    std::size_t longest_heuristic_ = 0;
    std::string buffer_;
    std::size_t filled_ = 0;
};

}  // namespace psearch::results
