#include "psearch/results/files/paths.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "psearch/base/file.hpp"

namespace psearch::results {
namespace {

namespace fs = std::filesystem;

using Inode = std::optional<std::pair<dev_t, ino_t>>;

Inode inode_of(int descriptor) {
    struct stat status {};
    return ::fstat(descriptor, &status) == 0 ? Inode({status.st_dev, status.st_ino}) : std::nullopt;
}

Inode inode_of(const std::string& path) {
    if (is_stdout(path)) return inode_of(STDOUT_FILENO);
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? Inode({status.st_dev, status.st_ino}) : std::nullopt;
}

}  // namespace

bool is_stdout(const std::string& path) { return path.empty() || path == "-" || path == "/dev/stdout"; }

std::optional<int> standard_descriptor(const std::string& path) {
    if (is_stdout(path)) return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (const Inode inode = inode_of(path); inode && inode == inode_of(descriptor)) return descriptor;
    }
    return std::nullopt;
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return standard_descriptor(path) || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/") ||
           fs::is_other(path, ignored);
}

bool is_same_output(const std::string& one, const std::string& other) {
    if (inode_of(one) || inode_of(other) || is_stdout(one) || is_stdout(other)) return inode_of(one) == inode_of(other);
    const auto resolved = [](const std::string& name) {
        return fs::weakly_canonical(fs::absolute(follow_links(name)));
    };
    return resolved(one) == resolved(other);
}

std::optional<unsigned> permissions_of(const std::string& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return status.st_mode & ACCESSPERMS;
}

std::string follow_links(const std::string& path) {
    constexpr int most_links = 40;  // as the kernel allows
    fs::path end = path;
    std::error_code ignored;
    for (int links = 0; links < most_links && fs::is_symlink(end, ignored); ++links) {
        end = end.parent_path() / fs::read_symlink(end);
    }
    return end;
}

void sync_folder_of(const std::string& path) try {
    const File folder(fs::absolute(path).parent_path(), O_RDONLY | O_DIRECTORY);
    if (::fsync(folder.descriptor()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write " + folder.name());
} catch (const std::system_error& error) {
    // A folder may be writable and not readable, and some file systems cannot sync one.
    if (error.code() != std::errc::permission_denied && error.code() != std::errc::invalid_argument) throw;
}

}  // namespace psearch::results
