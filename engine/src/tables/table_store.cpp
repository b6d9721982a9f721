// A table is NAME.table, where NAME is the hash of its identity. It is written as NAME.HOST.part and then renamed.
// The builder holds a lock on that file from the start, so the other ranks of a host wait for it, and a part file
// that nobody holds was left by a killed build. Locks need only work within a host.
#include "tables/table_store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "psearch/tables/cache.hpp"

namespace psearch {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::size_t name_digits = 16;

std::string host_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

/// Our files of one kind, the least recently used first.
std::vector<fs::path> files_in(const std::string& folder, std::string_view extension) {
    std::multimap<fs::file_time_type, fs::path> found;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        const std::string name = at->path().filename();
        if (name.find_first_not_of("0123456789abcdef") != name_digits || name[name_digits] != '.') continue;
        std::error_code gone;
        if (at->path().extension() == extension) found.emplace(at->last_write_time(gone), at->path());
    }
    std::vector<fs::path> files;
    for (const auto& [time, path] : found) files.push_back(path);
    return files;
}

std::optional<std::size_t> size_of(const fs::path& file) {
    std::error_code error;
    const std::size_t bytes = fs::file_size(file, error);
    return error ? std::nullopt : std::optional(bytes);
}

std::uint64_t remove_file(const fs::path& file) {
    const std::uint64_t bytes = size_of(file).value_or(0);
    return unlink(file.c_str()) == 0 ? bytes : 0;
}

/// Removing a live part whose lock is on another host costs that host one write.
std::uint64_t remove_abandoned_parts(const std::string& folder) {
    std::uint64_t freed = 0;
    for (const fs::path& part : files_in(folder, ".part")) {
        const Descriptor file(open(part.c_str(), O_RDWR | O_CLOEXEC));
        const bool locked = flock(*file, LOCK_EX | LOCK_NB) == 0;
        const bool no_locks = !locked && errno != EWOULDBLOCK;
        std::error_code gone;
        const bool old = fs::file_time_type::clock::now() - fs::last_write_time(part, gone) > 24h;
        if (locked || (no_locks && old)) freed += remove_file(part);
    }
    return freed;
}

/// The right to build a table on this host. Without a file, the table is built but not kept.
struct Claim {
    explicit Claim(const std::string& stem) : path(fmt::format("{}.{}.part", stem, host_name())) {
        file = Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
        if (!file) return;
        struct stat held {};
        struct stat named {};
        if (flock(*file, LOCK_EX | LOCK_NB) == 0) {
            // The last holder may have renamed or removed it after it was opened here.
            busy = fstat(*file, &held) != 0 || stat(path.c_str(), &named) != 0 || held.st_ino != named.st_ino;
        } else if (errno == EWOULDBLOCK) {
            busy = true;
        } else {  // a file system without locks: everyone builds, each into a file of its own
            unlink(path.c_str());
            path = fmt::format("{}.{}.{}.part", stem, host_name(), gettid());
            file = Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        }
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
        if (file && !busy && !renamed) unlink(path.c_str());
    }

    std::string path;
    Descriptor file;
    bool busy = false;
    bool renamed = false;
};

}  // namespace

std::vector<CachedTable> list_tables(const std::string& folder) {
    std::vector<CachedTable> tables;
    for (const fs::path& path : files_in(folder, ".table")) {
        const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
        tables.push_back({path, read_identity(*file), size_of(path).value_or(0)});
    }
    return tables;
}

std::uint64_t clear_tables(const std::string& folder) {
    std::uint64_t freed = remove_abandoned_parts(folder);
    for (const fs::path& path : files_in(folder, ".table")) freed += remove_file(path);
    return freed;
}

TableStore::TableStore(const Settings& settings, Memory& memory, std::string qualifier)
    : settings_(settings), memory_(memory), qualifier_(std::move(qualifier)) {}

std::string TableStore::identity(const TableSource& source) const { return qualifier_ + ": " + source.identity(); }

std::string TableStore::path_stem(const TableSource& source) const {
    const std::string text = identity(source);
    return fmt::format("{}/{:016x}", settings_.cache.folder, XXH3_64bits(text.data(), text.size()));
}

std::optional<std::size_t> TableStore::cached_bytes(const TableSource& source) const {
    return settings_.cache.folder.empty() ? std::nullopt : size_of(path_stem(source) + ".table");
}

std::optional<Table> TableStore::load(const TableSource& source) const {
    const Descriptor file(open((path_stem(source) + ".table").c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file) return std::nullopt;
    futimens(*file, nullptr);  // marks it as used
    return map_table(*file, identity(source), TableShape(source), memory_, settings_.ranks_on_host);
}

bool TableStore::make_room(std::size_t bytes) const {
    const std::string& folder = settings_.cache.folder;
    remove_abandoned_parts(folder);
    const std::vector<fs::path> tables = files_in(folder, ".table");
    std::uint64_t used = 0;
    for (const fs::path& table : tables) used += size_of(table).value_or(0);
    std::error_code error;
    const std::uint64_t free = fs::space(folder, error).available;
    const std::uint64_t limit = std::min<std::uint64_t>(settings_.cache.limit, error ? 0 : (free + used) / 2);
    if (bytes > limit) return false;
    for (const fs::path& table : tables) {
        if (used + bytes > limit) used -= std::min(used, remove_file(table));
    }
    return used + bytes <= limit;
}

/// Nothing if it was stopped, or if another process is building it.
std::optional<Table> TableStore::try_to_obtain(const TableSource& source) const {
    const auto build = [&] { return build_table(source, memory_, settings_.threads, {settings_.stop}); };
    if (settings_.cache.folder.empty()) return build();
    if (auto table = load(source)) return table;

    std::error_code ignored;
    fs::create_directories(settings_.cache.folder, ignored);
    Claim claim(path_stem(source));
    if (claim.busy) return std::nullopt;
    if (auto table = load(source)) return table;
    std::optional<Table> built = build();
    const TableShape shape(source);
    claim.renamed = built && claim.file && make_room(table_header_bytes + shape.bytes) &&
                    write_table(*claim.file, identity(source), shape, *built) &&
                    rename(claim.path.c_str(), (path_stem(source) + ".table").c_str()) == 0;
    if (!claim.renamed || settings_.ranks_on_host == 1) return built;
    built.reset();  // in favour of the mapping that the host's ranks share
    if (auto table = load(source)) return table;
    return build();
}

/// A rank that finds one table claimed goes on to the next, so the ranks of a host build different ones.
std::optional<std::vector<Table>> TableStore::obtain(std::span<TableSource* const> sources) const {
    std::map<std::string, Table> obtained;
    std::vector<Table> tables(sources.size());
    for (TableSource* source : sources) source->prepare(memory_);
    for (Backoff backoff; !Alarm{settings_.stop}.stopped(); backoff.wait()) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            Table& table = obtained[sources[i]->identity()];
            if (!table.storage) table = try_to_obtain(*sources[i]).value_or(Table());
            tables[i] = table;
        }
        if (std::all_of(tables.begin(), tables.end(), [](const Table& table) { return table.storage; })) return tables;
    }
    return std::nullopt;
}

}  // namespace psearch
