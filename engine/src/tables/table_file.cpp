#include "tables/table_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "psearch/runtime/bytes.hpp"

namespace psearch {
namespace {

struct Header {
    std::array<char, 16> magic{"psearch table\n"};
    std::uint64_t version = 1;
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
    std::uint64_t checksum = 0;  // of the entries, seeded with the whole identity
    std::array<char, table_header_bytes - 48> identity{};
};
static_assert(sizeof(Header) == table_header_bytes);

Header header_for(const std::string& identity, const TableShape& shape) {
    Header header{.entries = shape.entries, .bytes = shape.bytes};
    identity.copy(header.identity.data(), header.identity.size() - 1);
    return header;
}

std::uint64_t checksum(const std::string& identity, const void* data, std::size_t bytes) {
    return XXH3_64bits_withSeed(data, bytes, XXH3_64bits(identity.data(), identity.size()));
}

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

struct Mapping {
    Mapping(int file, std::size_t length, Charge its_charge)
        : charge(std::move(its_charge)), bytes(length), data(mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file, 0)) {}
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping() {
        if (data != MAP_FAILED) munmap(data, bytes);
    }

    Charge charge;
    std::size_t bytes;
    void* data;
};

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

bool write_table(int file, const std::string& identity, const TableShape& shape, const Table& table) {
    Header header = header_for(identity, shape);
    header.checksum = checksum(identity, table.data, shape.bytes);
    return ftruncate(file, 0) == 0 && write_all(file, bytes_of(header)) &&
           write_all(file, bytes_of(table.data, shape.bytes));
}

std::optional<Table> map_table(int file, const std::string& identity, const TableShape& shape, Memory& memory,
                               int sharers) {
    Header found;
    struct stat status {};
    const std::size_t length = sizeof found + shape.bytes;
    if (fstat(file, &status) != 0 || static_cast<std::size_t>(status.st_size) != length) return std::nullopt;
    if (pread(file, &found, sizeof found, 0) != sizeof found) return std::nullopt;
    Header expected = header_for(identity, shape);
    expected.checksum = found.checksum;
    if (!same(found, expected)) return std::nullopt;

    const auto mapping = std::make_shared<Mapping>(file, length, Charge(memory, length / sharers));
    if (mapping->data == MAP_FAILED) return std::nullopt;
    // A file that is read cold gets huge pages by the first advice, and one that was just written by the second.
    constexpr int collapse = 25;  // MADV_COLLAPSE, from Linux 6.1; older headers lack the name
    madvise(mapping->data, length, MADV_HUGEPAGE);
    madvise(mapping->data, length, collapse);
    const auto* entries = static_cast<const std::uint8_t*>(mapping->data) + sizeof found;
    if (checksum(identity, entries, shape.bytes) != found.checksum) return std::nullopt;
    return Table{entries, shape.packed, mapping};
}

std::string read_identity(int file) {
    Header found;
    if (pread(file, &found, sizeof found, 0) != sizeof found || found.magic != Header().magic) return {};
    std::string identity(found.identity.begin(), std::find(found.identity.begin(), found.identity.end(), '\0'));
    std::replace_if(
        identity.begin(), identity.end(), [](unsigned char c) { return c < ' '; }, '?');
    return identity;
}

}  // namespace psearch
