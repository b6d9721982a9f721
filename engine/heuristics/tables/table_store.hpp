// Gets each table from the nearest place that has it: the host's shared memory, the cache folder, or the builder.
// Whatever is wrong with the first two costs time only.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "psearch/domain/types.hpp"
#include "psearch/heuristics/tables/builder.hpp"
#include "psearch/heuristics/tables/cache_folder.hpp"
#include "psearch/heuristics/tables/shared_table.hpp"
#include "psearch/heuristics/tables/table_settings.hpp"

namespace psearch {

class TableStore {
  public:
    TableStore(TableOwner owner, TableSettings settings, Memory& memory);

    /// The size of the table, if it is large and probably needs no building. The source need not be prepared.
    std::optional<std::size_t> cached_bytes(const TableSource& source) const;

    /// One table for each source; nothing if it was stopped. Throws std::bad_alloc.
    std::optional<std::vector<Table>> obtain(std::span<TableSource* const> sources) const;

    /// Sees to it that the cache folder holds these tables, and those of earlier calls. False if it was stopped. Throws
    /// std::bad_alloc, and std::runtime_error with the cause if it cannot store them.
    bool fill_cache(std::span<TableSource* const> sources);

  private:
    /// One distinct table of a recipe, on its way.
    struct Request {
        TableKey key;
        const TableSource* source = nullptr;
        std::vector<std::size_t> places;  // of the sources that use it
        std::optional<Table> table;
        int awaited_process = 0;
    };
    enum class OnFullCache { notify, fail };

    std::vector<Request> requests_for(std::span<TableSource* const> sources) const;
    bool satisfy(std::vector<Request>& requests, OnFullCache on_full_cache) const;
    void try_sharing(Request& request, OnFullCache on_full_cache) const;
    bool try_mapping(Request& request) const;
    void make_shared(Request& request, OnFullCache on_full_cache, const SharedTable* stalled) const;
    void make_private(Request& request, OnFullCache on_full_cache) const;
    bool fill(const Request& request, std::span<std::uint8_t> table, OnFullCache on_full_cache) const;

    bool shares() const { return cache_.is_in_use() || settings_.ranks_on_host > 1; }
    SharedTable::Name shared_name(const TableKey& key) const {
        return {shared_identity(key.identity), key.fingerprint};
    }
    std::uint64_t shared_identity(const std::string& identity) const;
    void notify(const std::string& text) const;

    const TableSettings settings_;
    Memory& memory_;
    TableKeys keys_;
    CacheFolder cache_;
    std::vector<TableKey> filled_;  // by `fill_cache`
    std::size_t filled_bytes_ = 0;
};

}  // namespace psearch
