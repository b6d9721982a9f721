// Files whose every failure is reported.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace psearch {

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
    /// Gives the number of bytes read.
    std::size_t read_into(std::uint64_t offset, std::span<std::byte> buffer) const;
    std::uint64_t size() const;
    void truncate(std::uint64_t bytes) const;
    /// Waits until what was written is on the disk.
    void sync() const;
    /// Unlike the destructor, it reports a failed write that NFS had kept back.
    void close();

  private:
    [[noreturn]] void fail(std::string_view action) const;

    std::string name_;
    int descriptor_ = -1;
};

/// With a process's number, it makes a name unique on a shared file system.
std::string host_name();

}  // namespace psearch
