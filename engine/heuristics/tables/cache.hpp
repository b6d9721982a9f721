// The folder of heuristic tables, as its user sees it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace psearch {

struct CachedTable {
    std::string file;
    std::string identity;  // what it describes; empty if its header cannot be read
    std::uint64_t bytes = 0;
};

/// The least recently used first. A missing folder is empty.
std::vector<CachedTable> list_tables(const std::string& folder);

/// Removes the tables and what killed builds left, and no other file. Gives the bytes freed.
std::uint64_t clear_tables(const std::string& folder);

}  // namespace psearch
