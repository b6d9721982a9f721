// The folder that keeps tables between runs, often on NFS and used by many hosts at once.
//
// A file is never changed or replaced, which would make every other host drop its cached pages. It may be removed at
// any time, so it is mapped only from a local disk: on NFS a mapping dies, with SIGBUS, when another host removes the
// file. Nothing here needs locks.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "psearch/heuristics/tables/table_key.hpp"
#include "psearch/heuristics/tables/table_settings.hpp"

namespace psearch {

class CacheFolder {
  public:
    explicit CacheFolder(CacheSettings settings) : settings_(std::move(settings)) {}

    /// Without a folder, no other member may be used.
    bool is_in_use() const { return !settings_.folder.empty(); }

    bool has(const TableKey& key) const;
    /// The size of some table with this identity, whatever its fingerprint.
    std::optional<std::size_t> bytes_of_any(const std::string& identity) const;
    /// Null unless the table is there, undamaged, on a local disk.
    std::shared_ptr<const std::uint8_t> map(const TableKey& key, std::size_t bytes) const;
    /// Fills `table`, or gives false. A damaged file is removed.
    bool load(const TableKey& key, std::span<std::uint8_t> table) const;

    // These two throw std::runtime_error, with a message that names the folder and the cause.

    /// Makes sure that the folder can be written, and that its limit allows for files of so many bytes.
    void require_room(std::size_t bytes) const;
    /// Removes the least recently used tables to make room.
    void store(const TableKey& key, std::span<const std::uint8_t> table) const;

  private:
    [[noreturn]] void refuse(std::string_view cause) const;
    std::string path_of(const TableKey& key) const;
    std::uint64_t capacity() const;
    void evict_for(std::size_t bytes) const;

    CacheSettings settings_;
};

}  // namespace psearch
