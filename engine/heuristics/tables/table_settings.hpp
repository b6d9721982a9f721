// What the store of pattern databases needs to know of the run that it serves.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace psearch {

struct CacheSettings {
    std::string folder;                         // empty: tables are built in memory and not kept
    std::size_t limit = std::size_t{8} << 30U;  // and never more than half the free space
};

/// Whose tables they are.
struct TableOwner {
    std::string domain;
    std::string domain_with_options;
    std::string build;  // of the plug-in; empty for a domain that is part of the program
};

/// Each member is as in `Settings`.
struct TableSettings {
    CacheSettings cache;
    int threads = 1;
    int ranks_on_host = 1;
    const std::atomic<bool>* stop = nullptr;
    std::function<void(std::string_view)> notice;
};

}  // namespace psearch
