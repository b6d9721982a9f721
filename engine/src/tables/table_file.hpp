// A pattern database as a file: a header of one page, then the entries, so that they can be mapped.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "psearch/runtime/memory.hpp"
#include "tables/builder.hpp"

namespace psearch {

/// Owns a file descriptor, or -1.
class Descriptor {
  public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int operator*() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

  private:
    int number_;
};

inline constexpr std::size_t table_header_bytes = 4096;

/// False if it could not be written in full.
bool write_table(int file, const std::string& identity, const TableShape& shape, const Table& table);

/// Nothing unless the file is whole, undamaged, of this version, and holds just this table.
/// It is charged to `memory` as one of `sharers` equal parts. Throws std::bad_alloc.
std::optional<Table> map_table(int file, const std::string& identity, const TableShape& shape, Memory& memory,
                               int sharers);

/// What the header says that the file describes, or nothing.
std::string read_identity(int file);

}  // namespace psearch
