// Files whose every failure is reported, and output that appears whole or not at all.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace psearch::cluster {

/// An open descriptor. Failures are std::system_error, with the file's name in the message.
class File {
  public:
    File() = default;
    /// `flags` are those of open(2). With `permissions` it gets just those, and is never created with more.
    File(std::string path, int flags, std::optional<unsigned> permissions = std::nullopt);
    /// A second descriptor for one that is open already, such as stdout.
    static File duplicate(int descriptor, std::string name);
    /// A file without a name in the folder for temporary ones.
    static File temporary();
    File(File&& other) noexcept : name_(std::move(other.name_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~File();

    explicit operator bool() const { return descriptor_ >= 0; }
    int descriptor() const { return descriptor_; }
    const std::string& name() const { return name_; }

    /// Whether the name that it was opened by has not been removed, or given to another file.
    bool keeps_its_name() const;

    void write(std::string_view bytes) const;
    /// Fewer bytes only where the file ends.
    std::string read(std::uint64_t offset, std::size_t bytes) const;
    std::uint64_t size() const;
    void truncate(std::uint64_t bytes) const;
    /// Waits until what was written is on the disk.
    void sync() const;

  private:
    [[noreturn]] void fail(std::string_view action) const;

    std::string name_;
    int descriptor_ = -1;
};

/// Whether output to this path goes to stdout ("" or "-"), stderr, a device or a pipe, under whatever name. There
/// nothing can be replaced or kept.
bool is_stream(const std::string& path);
/// Whether output to both would end up in one place, which need not exist yet.
bool is_same_output(const std::string& one, const std::string& other);
/// Nothing if the file is missing.
std::optional<unsigned> permissions_of(const std::string& path);
/// The file that a chain of symbolic links ends at, whether or not it exists.
std::string follow_links(const std::string& path);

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
    /// Throws std::runtime_error if the draft is no longer its own.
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
