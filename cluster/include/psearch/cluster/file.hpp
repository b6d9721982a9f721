// Output that appears whole or not at all.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "psearch/base/file.hpp"

namespace psearch::cluster {

/// Whether output to this path goes to stdout ("" or "-"), stderr, a device or a pipe, under whatever name. There
/// nothing can be replaced or kept.
bool is_stream(const std::string& path);
/// Whether output to both would end up in one place, which need not exist yet.
bool is_same_output(const std::string& one, const std::string& other);
/// Nothing if the file is missing.
std::optional<unsigned> permissions_of(const std::string& path);
/// The file that a chain of symbolic links ends at, whether or not it exists.
std::string follow_links(const std::string& path);

/// Waits until the file's name would outlive a crash of the host.
void sync_folder_of(const std::string& path);

/// Output that takes the place of an earlier file only at `commit`. A stream is written directly.
class OutputFile {
  public:
    /// The suffix for a writer that knows itself to be the only one.
    static constexpr const char* sole_draft = ".psearch-draft";

    /// Throws UsageError if the path cannot be written. The draft beside it is named with `suffix`, by default one
    /// that no other process uses.
    explicit OutputFile(const std::string& path, const std::string& suffix = "");
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Unbuffered: give it large pieces.
    void write(std::string_view bytes) const;
    /// Returns when the file and its name are on disk. Throws std::runtime_error if the draft is no longer its own.
    void commit();

    /// For a signal handler that ends the process: removes the drafts that no later run would replace.
    static void remove_drafts();

  private:
    void forget_draft();

    File file_;
    std::string target_;
    std::string draft_;  // empty for a stream, and once committed
};

}  // namespace psearch::cluster
