#include "psearch/base/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace psearch {

File::File(std::string path, int flags, std::optional<unsigned> permissions)
    : name_(std::move(path)), descriptor_(::open(name_.c_str(), flags | O_CLOEXEC, permissions.value_or(0666))) {
    if (descriptor_ < 0) fail("open");
    if (permissions) ::fchmod(descriptor_, *permissions);  // some file systems have none
}

File File::duplicate(int descriptor, std::string name) {
    File file;
    file.name_ = std::move(name);
    file.descriptor_ = ::fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (!file) file.fail("use");
    return file;
}

File File::temporary() {
    File file;
    file.name_ = std::filesystem::temp_directory_path() / "psearch-XXXXXX";
    file.descriptor_ = ::mkostemp(file.name_.data(), O_CLOEXEC);
    if (!file) file.fail("create");
    ::unlink(file.name_.c_str());
    return file;
}

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

void File::fail(std::string_view action) const {
    const int error = errno;
    throw std::system_error(error, std::generic_category(), fmt::format("cannot {} {}", action, name_));
}

bool File::keeps_its_name() const {
    struct stat named {};
    struct stat held {};
    return ::stat(name_.c_str(), &named) == 0 && ::fstat(descriptor_, &held) == 0 && named.st_ino == held.st_ino;
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail("write");
        if (written > 0) bytes.remove_prefix(written);
    }
}

std::string File::read(std::uint64_t offset, std::size_t bytes) const {
    std::string buffer(bytes, '\0');
    buffer.resize(read_into(offset, std::as_writable_bytes(std::span(buffer))));
    return buffer;
}

std::size_t File::read_into(std::uint64_t offset, std::span<std::byte> buffer) const {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t got =
            ::pread(descriptor_, &buffer[filled], buffer.size() - filled, static_cast<off_t>(offset + filled));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail("read");
        if (got > 0) filled += got;
    }
    return filled;
}

std::uint64_t File::size() const {
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0) fail("examine");
    return status.st_size;
}

void File::truncate(std::uint64_t bytes) const {
    if (::ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) fail("write");
}

void File::sync() const {
    if (::fdatasync(descriptor_) != 0) fail("write");
}

void File::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0) fail("write");
}

std::string host_name() {
    utsname names{};
    ::uname(&names);
    return names.nodename;
}

}  // namespace psearch
