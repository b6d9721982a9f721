#include "catalog.hpp"

#include <fmt/format.h>

#include <utility>

#if __has_include("psearch/plugin.hpp")
#include "psearch/plugin.hpp"
#define HAVE_plugins
#endif

namespace psearch::domains {
std::unique_ptr<Puzzle> triangle();
std::unique_ptr<Puzzle> unlock();
std::unique_ptr<Puzzle> tiles();
}  // namespace psearch::domains

namespace psearch::cli {
namespace {

std::vector<std::pair<std::string, std::unique_ptr<Puzzle> (*)()>> built_ins() {
    return {
#ifdef HAVE_triangle
        {"triangle", domains::triangle},
#endif
#ifdef HAVE_unlock
        {"unlock", domains::unlock},
#endif
#ifdef HAVE_tiles
        {"tiles", domains::tiles},
#endif
    };
}

}  // namespace

std::vector<std::string> built_in_domains() {
    std::vector<std::string> names;
    for (const auto& [name, make] : built_ins()) names.push_back(name);
    return names;
}

std::unique_ptr<Puzzle> open_domain(const std::string& name) {
    for (const auto& [known, make] : built_ins()) {
        if (known == name) return make();
    }
#ifdef HAVE_plugins
    if (name.find('/') != std::string::npos || name.ends_with(".so")) return load_plugin(name);
#endif
    throw UsageError(fmt::format("unknown domain '{}': DOMAIN is {}, or the path of a plug-in such as ./libpancake.so",
                                 name, fmt::join(built_in_domains(), ", ")));
}

}  // namespace psearch::cli
