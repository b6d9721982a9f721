#include "psearch/heuristics/tables/table_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "psearch/base/bytes.hpp"
#include "psearch/base/file.hpp"
#include "psearch/base/pages.hpp"

namespace psearch {
namespace {

struct Header {
    std::array<char, 16> magic{"psearch table\n"};
    std::uint64_t version = 2;
    std::uint64_t fingerprint = 0;
    std::uint64_t bytes = 0;
    std::uint64_t checksum = 0;  // of the entries, seeded with the whole identity
    std::array<char, table_header_bytes - 48> identity{};
};
static_assert(sizeof(Header) == table_header_bytes);

Header header_for(const TableKey& key, std::span<const std::uint8_t> table) {
    const std::uint64_t seed = XXH3_64bits(key.identity.data(), key.identity.size());
    Header header{.fingerprint = key.fingerprint,
                  .bytes = table.size(),
                  .checksum = XXH3_64bits_withSeed(table.data(), table.size(), seed)};
    key.identity.copy(header.identity.data(), header.identity.size() - 1);
    return header;
}

/// Zeros where the file ends early.
Header header_in(const File& file) {
    std::string bytes = file.read(0, sizeof(Header));
    bytes.resize(sizeof(Header));
    return load<Header>(bytes.data());
}

}  // namespace

void write_table(const std::string& path, const TableKey& key, std::span<const std::uint8_t> table) {
    File file(path, O_WRONLY | O_CREAT | O_EXCL);
    file.write(bytes_of(header_for(key, table)));
    file.write(bytes_of(table.data(), table.size()));
    file.close();
}

bool read_table(const std::string& path, const TableKey& key, std::span<std::uint8_t> table) try {
    const File file(path, O_RDONLY | O_NONBLOCK);
    if (file.size() != sizeof(Header) + table.size()) return false;
    const Header found = header_in(file);
    return file.read_into(sizeof found, std::as_writable_bytes(table)) == table.size() &&
           same(found, header_for(key, table));
} catch (const std::system_error&) {
    return false;  // it is missing, or another host removed it half way
}

std::shared_ptr<const std::uint8_t> map_table(const std::string& path, const TableKey& key, std::size_t bytes) try {
    const File file(path, O_RDONLY | O_NONBLOCK);
    const std::size_t length = sizeof(Header) + bytes;
    if (file.size() != length) return nullptr;
    void* const mapped = mmap(nullptr, length, PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (mapped == MAP_FAILED) return nullptr;
    const std::shared_ptr<const std::uint8_t> entries(static_cast<const std::uint8_t*>(mapped) + sizeof(Header),
                                                      [=](const std::uint8_t*) { munmap(mapped, length); });
    ask_for_huge_pages(static_cast<char*>(mapped), length);
    return same(header_in(file), header_for(key, {entries.get(), bytes})) ? entries : nullptr;
} catch (const std::system_error&) {
    return nullptr;
}

std::string read_identity(const std::string& path) try {
    const File file(path, O_RDONLY | O_NONBLOCK);
    ::fcntl(file.descriptor(), F_SETFL, O_NOATIME);  // listing a table is no use of it; only its owner may say so
    const Header found = header_in(file);
    if (found.magic != Header().magic) return {};
    std::string identity(found.identity.begin(), std::find(found.identity.begin(), found.identity.end(), '\0'));
    std::replace_if(
        identity.begin(), identity.end(), [](unsigned char c) { return c < ' '; }, '?');
    return identity;
} catch (const std::system_error&) {
    return {};
}

}  // namespace psearch
