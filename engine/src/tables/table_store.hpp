// Gets tables from the cache, or builds them and leaves them there. Whatever is wrong with the cache costs time only.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "psearch/settings.hpp"
#include "tables/table_file.hpp"

namespace psearch {

class TableStore {
  public:
    /// `qualifier` sets one domain's tables apart from another's.
    TableStore(const Settings& settings, Memory& memory, std::string qualifier);

    /// The size of the table's file, if it has one. The source need not be prepared.
    std::optional<std::size_t> cached_bytes(const TableSource& source) const;

    /// One table for each source; nothing if it was stopped. Throws std::bad_alloc.
    std::optional<std::vector<Table>> obtain(std::span<TableSource* const> sources) const;

  private:
    std::string identity(const TableSource& source) const;
    std::string path_stem(const TableSource& source) const;
    std::optional<Table> load(const TableSource& source) const;
    std::optional<Table> try_to_obtain(const TableSource& source) const;
    bool make_room(std::size_t bytes) const;

    const Settings& settings_;
    Memory& memory_;
    std::string qualifier_;
};

}  // namespace psearch
