// Which table belongs to an abstraction. Its author's `identity` is not trusted to say all that the table depends on.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "psearch/heuristics/tables/table.hpp"
#include "psearch/heuristics/tables/table_settings.hpp"

namespace psearch {

struct TableKey {
    std::string identity;           // in words: the domain, the abstraction, and often the options and the build
    std::uint64_t fingerprint = 0;  // a hash of the abstraction's size, goal and moves

    auto operator<=>(const TableKey&) const = default;
};

/// A fingerprint that covers all of an abstraction's moves settles which table it has. One that covers a sample could
/// miss a single changed move, so the identity then names the options and the build too, unless the abstraction is
/// `SelfDescribing`.
class TableKeys {
  public:
    explicit TableKeys(TableOwner owner) : owner_(std::move(owner)) {}

    /// The source must be prepared.
    TableKey key(const TableSource& source) const;
    /// The identity that its key has if the table is large. The source need not be prepared.
    std::string identity_if_large(const TableSource& source) const;

  private:
    std::string short_identity(const TableSource& source) const;

    TableOwner owner_;
    mutable std::once_flag build_known_;
    mutable std::string build_;
};

}  // namespace psearch
