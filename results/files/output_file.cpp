#include "psearch/results/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <system_error>

#include "psearch/domain/types.hpp"

namespace psearch::results {

namespace fs = std::filesystem;

namespace {

/// The drafts that `remove_drafts` removes, in lock-free slots for a signal handler to read. A command has three at
/// most.
std::array<std::atomic<const char*>, 8> own_drafts;

void replace_own_draft(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : own_drafts) {
        const char* expected = from;
        if (slot.compare_exchange_strong(expected, to)) return;
    }
}

}  // namespace

OutputFile::OutputFile(const std::string& path, const std::string& suffix) try {
    if (is_stream(path)) {
        // Opening the file behind stdout anew would give a second offset, and the two would overwrite each other.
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

}  // namespace psearch::results
