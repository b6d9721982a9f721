#include "psearch/cluster/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "psearch/types.hpp"

namespace psearch::cluster {

namespace fs = std::filesystem;

File::File(std::string path, int flags)
    : name_(std::move(path)), descriptor_(::open(name_.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) fail("open");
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
    file.name_ = fs::temp_directory_path() / "psearch-XXXXXX";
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

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail("write");
        if (written > 0) bytes.remove_prefix(written);
    }
}

std::string File::read(std::uint64_t offset, std::size_t bytes) const {
    std::string buffer(bytes, '\0');
    std::size_t filled = 0;
    while (filled < bytes) {
        const ssize_t got = ::pread(descriptor_, &buffer[filled], bytes - filled, static_cast<off_t>(offset + filled));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail("read");
        if (got > 0) filled += got;
    }
    buffer.resize(filled);
    return buffer;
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

namespace {

bool is_stdout(const std::string& path) { return path.empty() || path == "-" || path == "/dev/stdout"; }

}  // namespace

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return is_stdout(path) || path.starts_with("/dev/fd/") || path == "/dev/stderr" || fs::is_other(path, ignored);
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

OutputFile::OutputFile(const std::string& path, const std::string& suffix) try {
    if (is_stream(path)) {
        file_ = is_stdout(path) ? File::duplicate(STDOUT_FILENO, "stdout") : File(path, O_WRONLY | O_APPEND);
        return;
    }
    target_ = follow_links(path);
    struct stat earlier {};
    const bool replaces = ::stat(target_.c_str(), &earlier) == 0;
    if (replaces) file_ = File(target_, O_WRONLY);  // refuses a folder, and a file that its owner protected
    draft_ = target_ + (suffix.empty() ? fmt::format("{}-{}", sole_draft, ::getpid()) : suffix);
    ::unlink(draft_.c_str());
    file_ = File(draft_, O_WRONLY | O_CREAT | O_EXCL);
    if (replaces) ::fchmod(file_.descriptor(), earlier.st_mode & ACCESSPERMS);
} catch (const std::system_error& error) {
    throw UsageError(fmt::format("cannot write {}: {}", path, error.code().message()));
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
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
    fs::rename(draft_, target_);
    draft_.clear();
}

}  // namespace psearch::cluster
