#include "psearch/cluster/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <system_error>

#include "psearch/domain/types.hpp"

namespace psearch::cluster {

namespace fs = std::filesystem;

namespace {

/// The names of the drafts that carry this process's number. A command has three at most.
std::array<std::atomic<const char*>, 8> own_drafts;

void replace_own_draft(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : own_drafts) {
        const char* expected = from;
        if (slot.compare_exchange_strong(expected, to)) return;
    }
}

using Inode = std::optional<std::pair<dev_t, ino_t>>;

Inode inode_of(int descriptor) {
    struct stat status {};
    return ::fstat(descriptor, &status) == 0 ? Inode({status.st_dev, status.st_ino}) : std::nullopt;
}

bool is_stdout(const std::string& path) { return path.empty() || path == "-" || path == "/dev/stdout"; }

Inode inode_of(const std::string& path) {
    if (is_stdout(path)) return inode_of(STDOUT_FILENO);
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? Inode({status.st_dev, status.st_ino}) : std::nullopt;
}

/// Opening the file behind stdout or stderr anew would give a second offset, and the two would overwrite each other.
std::optional<int> standard_descriptor(const std::string& path) {
    if (is_stdout(path)) return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (const Inode inode = inode_of(path); inode && inode == inode_of(descriptor)) return descriptor;
    }
    return std::nullopt;
}

}  // namespace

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

OutputFile::OutputFile(const std::string& path, const std::string& suffix) try {
    if (is_stream(path)) {
        const std::optional<int> standard = standard_descriptor(path);
        file_ =
            standard ? File::duplicate(*standard, is_stdout(path) ? "stdout" : path) : File(path, O_WRONLY | O_APPEND);
        return;
    }
    target_ = follow_links(path);
    const std::optional<unsigned> earlier = permissions_of(target_);
    if (earlier) file_ = File(target_, O_WRONLY);  // refuses a folder, and a file that its owner protected
    draft_ = target_ + (suffix.empty() ? fmt::format("{}-{}-{}", sole_draft, host_name(), ::getpid()) : suffix);
    ::unlink(draft_.c_str());
    file_ = File(draft_, O_WRONLY | O_CREAT | O_EXCL, earlier);
    if (suffix.empty()) replace_own_draft(nullptr, draft_.c_str());
} catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot write {}: {}", path, error.code().message()));
}

OutputFile::~OutputFile() {
    if (!draft_.empty() && file_.keeps_its_name()) ::unlink(draft_.c_str());
    forget_draft();
}

void OutputFile::forget_draft() {
    replace_own_draft(draft_.c_str(), nullptr);
    draft_.clear();
}

void OutputFile::remove_drafts() {
    for (const std::atomic<const char*>& slot : own_drafts) {
        if (const char* draft = slot.load()) ::unlink(draft);
    }
}

void OutputFile::write(std::string_view bytes) const {
    constexpr off_t stride = 2 << 20;
    file_.write(bytes);
    if (draft_.empty() || bytes.empty()) return;
    // Sending each full stride to the disk now leaves `commit` little to wait for.
    const off_t end = ::lseek(file_.descriptor(), 0, SEEK_CUR);
    const off_t from = (end - std::ssize(bytes)) / stride * stride;
    const off_t to = end / stride * stride;
    if (from < to) ::sync_file_range(file_.descriptor(), from, to - from, SYNC_FILE_RANGE_WRITE);
}

void OutputFile::commit() {
    if (draft_.empty()) return;
    file_.sync();
    if (!file_.keeps_its_name()) throw std::runtime_error(draft_ + " was removed, or taken over by another run");
    fs::rename(draft_, target_);
    forget_draft();
    sync_folder_of(target_);
}

}  // namespace psearch::cluster
