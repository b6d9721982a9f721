#include "catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "psearch/built_in.hpp"
#include "psearch/erasure/plugin.hpp"

namespace psearch::cli {
namespace {

struct BuiltIn {
    std::string_view name;
    std::unique_ptr<Puzzle> (*make)();
};

constexpr std::array built_ins{BuiltIn{"triangle", domains::triangle}, BuiltIn{"unlock", domains::unlock},
                               BuiltIn{"tiles", domains::tiles}};

}  // namespace

std::vector<std::string> built_in_domains() {
    std::vector<std::string> names;
    for (const auto& [name, make] : built_ins) names.emplace_back(name);
    return names;
}

std::unique_ptr<Puzzle> open_domain(const std::string& name) {
    for (const auto& [known, make] : built_ins) {
        if (known == name) return make();
    }
    if (name.find('/') != std::string::npos || name.ends_with(".so")) return load_plugin(name);
    throw UsageError(fmt::format("unknown domain '{}': DOMAIN is {}, or the path of a plug-in such as ./libpancake.so",
                                 name, fmt::join(built_in_domains(), ", ")));
}

}  // namespace psearch::cli
