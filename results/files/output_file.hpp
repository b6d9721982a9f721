// Output that appears whole or not at all.
#pragma once

#include <string>
#include <string_view>

#include "psearch/base/file.hpp"
#include "psearch/results/files/paths.hpp"

namespace psearch::results {

/// Writes to a draft beside the target, which `commit` renames into place. Without a commit the draft is removed and
/// the target stays as it was. A stream (see `is_stream`) is written directly.
class OutputFile {
  public:
    /// The draft's suffix for a writer that holds a lease. The fixed name keeps drafts of killed runs from piling up.
    static constexpr const char* sole_draft = ".psearch-draft";

    /// Throws UsageError if the path cannot be written. The draft beside it is named with `suffix`, by default one
    /// that no other process uses.
    explicit OutputFile(const std::string& path, const std::string& suffix = "");
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Unbuffered: give it large pieces.
    void write(std::string_view bytes) const;
    /// Returns when the file and its name are on disk. Throws std::runtime_error if the draft was removed or replaced.
    void commit();

    /// For a signal handler that ends the process: removes the drafts that no later run would replace.
    static void remove_drafts();

  private:
    void forget_draft();

    File file_;
    std::string target_;
    std::string draft_;  // empty for a stream, and once committed
};

}  // namespace psearch::results
