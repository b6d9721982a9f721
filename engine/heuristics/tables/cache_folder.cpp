// A table is IDENTITY.FINGERPRINT.table, both as hashes. It is written as a .part file that no other writer uses.
// Its access time says when it was last used.
#include "psearch/heuristics/tables/cache_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <random>
#include <system_error>

#include "psearch/base/file.hpp"
#include "psearch/base/memory.hpp"
#include "psearch/heuristics/tables/cache.hpp"
#include "psearch/heuristics/tables/table_file.hpp"

namespace psearch {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t name_digits = 16;
constexpr std::time_t hour = 3600;

struct CacheFile {
    fs::path path;
    std::uint64_t bytes;
    timespec accessed;
    std::time_t modified;
};

std::string prefix_of(const std::string& identity) {
    return fmt::format("{:016x}.", XXH3_64bits(identity.data(), identity.size()));
}

/// Our files of one kind, the least recently used first.
std::vector<CacheFile> files_in(const std::string& folder, std::string_view extension, std::string_view prefix = "") {
    std::vector<CacheFile> files;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        const std::string name = at->path().filename();
        const bool is_ours = name.find_first_not_of("0123456789abcdef") == name_digits && name[name_digits] == '.';
        struct stat status {};
        if (is_ours && name.starts_with(prefix) && name.ends_with(extension) &&
            stat(at->path().c_str(), &status) == 0) {
            files.push_back({at->path(), static_cast<std::uint64_t>(status.st_size), status.st_atim, status.st_mtime});
        }
    }
    std::sort(files.begin(), files.end(), [](const CacheFile& a, const CacheFile& b) {
        return std::tie(a.accessed.tv_sec, a.accessed.tv_nsec) < std::tie(b.accessed.tv_sec, b.accessed.tv_nsec);
    });
    return files;
}

std::uint64_t bytes_in(const std::vector<CacheFile>& files) {
    std::uint64_t bytes = 0;
    for (const CacheFile& file : files) bytes += file.bytes;
    return bytes;
}

/// Gives the bytes freed.
std::uint64_t remove_file(const CacheFile& file) { return unlink(file.path.c_str()) == 0 ? file.bytes : 0; }

/// Many file systems keep no access times by themselves. Setting one is a write to the server, so it is done seldom.
void mark_as_used(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || std::time(nullptr) - status.st_atime < hour) return;
    const std::array<timespec, 2> access_only{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
    utimensat(AT_FDCWD, path.c_str(), access_only.data(), 0);
}

/// Whether the file system is of a kind that no other host can change.
bool is_on_local_disk(const std::string& path) {
    constexpr std::array<std::uint32_t, 6> local_kinds{EXT4_SUPER_MAGIC, 0x58465342 /* XFS */,  BTRFS_SUPER_MAGIC,
                                                       TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC, 0x2fc12fc1 /* ZFS */};
    struct statfs system {};
    return statfs(path.c_str(), &system) == 0 &&
           std::count(local_kinds.begin(), local_kinds.end(), static_cast<std::uint32_t>(system.f_type)) != 0;
}

/// Unlike renaming, linking leaves alone the copy that another host has just stored. Not every file system can link.
void publish(const std::string& part, const std::string& path) {
    if (link(part.c_str(), path.c_str()) != 0 && errno != EEXIST) fs::rename(part, path);
    unlink(part.c_str());
}

}  // namespace

std::vector<CachedTable> list_tables(const std::string& folder) {
    std::vector<CachedTable> tables;
    for (const CacheFile& file : files_in(folder, ".table"))
        tables.push_back({file.path, read_identity(file.path), file.bytes});
    return tables;
}

std::uint64_t clear_tables(const std::string& folder) {
    std::uint64_t freed = 0;
    for (const char* extension : {".part", ".table"}) {
        for (const CacheFile& file : files_in(folder, extension)) freed += remove_file(file);
    }
    return freed;
}

void CacheFolder::refuse(std::string_view cause) const {
    throw std::runtime_error(fmt::format("cannot store tables in {}: {}", settings_.folder, cause));
}

std::string CacheFolder::path_of(const TableKey& key) const {
    return fmt::format("{}/{}{:016x}.table", settings_.folder, prefix_of(key.identity), key.fingerprint);
}

bool CacheFolder::has(const TableKey& key) const { return access(path_of(key).c_str(), R_OK) == 0; }

std::optional<std::size_t> CacheFolder::bytes_of_any(const std::string& identity) const {
    const std::vector<CacheFile> files = files_in(settings_.folder, ".table", prefix_of(identity));
    return files.empty() ? std::nullopt : std::optional(files.back().bytes);
}

std::shared_ptr<const std::uint8_t> CacheFolder::map(const TableKey& key, std::size_t bytes) const {
    const std::string path = path_of(key);
    std::shared_ptr<const std::uint8_t> entries = is_on_local_disk(path) ? map_table(path, key, bytes) : nullptr;
    if (entries) mark_as_used(path);
    return entries;
}

bool CacheFolder::load(const TableKey& key, std::span<std::uint8_t> table) const {
    if (!has(key)) return false;
    const std::string path = path_of(key);
    if (!read_table(path, key, table)) {
        unlink(path.c_str());
        return false;
    }
    mark_as_used(path);
    return true;
}

std::uint64_t CacheFolder::capacity() const {
    const std::uint64_t used = bytes_in(files_in(settings_.folder, ".table"));
    std::error_code error;
    const std::uint64_t free = fs::space(settings_.folder, error).available;
    if (error) refuse(error.message());
    return std::min<std::uint64_t>(settings_.limit, (free + used) / 2);
}

void CacheFolder::require_room(std::size_t bytes) const {
    std::error_code error;
    fs::create_directories(settings_.folder, error);
    if (!error && access(settings_.folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
    if (error) refuse(error.message());
    if (const std::uint64_t most = capacity(); bytes > most) {
        refuse(fmt::format("they take {}, and {} is {}", show_size(bytes),
                           most == settings_.limit ? "--cache-limit" : "half the free space", show_size(most)));
    }
}

void CacheFolder::evict_for(std::size_t bytes) const {
    for (const CacheFile& part : files_in(settings_.folder, ".part")) {
        if (std::time(nullptr) - part.modified > hour) remove_file(part);  // its writer was killed
    }
    const std::uint64_t most = capacity();
    const std::vector<CacheFile> tables = files_in(settings_.folder, ".table");
    std::uint64_t used = bytes_in(tables);
    for (const CacheFile& table : tables) {
        if (used + bytes > most && (unlink(table.path.c_str()) == 0 || errno == ENOENT)) used -= table.bytes;
    }
    if (used + bytes > most) refuse("it is full of tables that cannot be removed");
}

void CacheFolder::store(const TableKey& key, std::span<const std::uint8_t> table) const {
    if (has(key)) return;  // another host was quicker
    require_room(table_header_bytes + table.size());
    evict_for(table_header_bytes + table.size());
    const std::string part = fmt::format("{}.{}.{:08x}.part", path_of(key), host_name(), std::random_device()());
    try {
        write_table(part, key, table);
        publish(part, path_of(key));
    } catch (const std::system_error& error) {
        unlink(part.c_str());
        refuse(error.code().message());
    }
}

}  // namespace psearch
