// A pattern database as a file: a header of one page, then the entries.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "psearch/heuristics/tables/table_key.hpp"

namespace psearch {

inline constexpr std::size_t table_header_bytes = 4096;

/// Writes a new file. Throws std::system_error.
void write_table(const std::string& path, const TableKey& key, std::span<const std::uint8_t> table);

/// Fills `table`. False unless the file is whole, undamaged, of this version, and holds just the table of this key.
bool read_table(const std::string& path, const TableKey& key, std::span<std::uint8_t> table);

/// The entries, mapped from the file; null in the same cases.
std::shared_ptr<const std::uint8_t> map_table(const std::string& path, const TableKey& key, std::size_t bytes);

/// What the header says that the file describes, or nothing.
std::string read_identity(const std::string& path);

}  // namespace psearch
