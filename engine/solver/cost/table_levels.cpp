#include "psearch/solver/cost/table_levels.hpp"

#include <fmt/format.h>

#include <set>

namespace psearch {

bool TableLevels::is_cached(int level) const {
    const std::vector<TableSource*> sources = heuristics_.sources(level);
    return std::all_of(sources.begin(), sources.end(),
                       [&](const TableSource* source) { return context_.table_store.cached_bytes(*source); });
}

TableLevels::LevelEstimate TableLevels::estimate(int level) const {
    Work price = 0;
    std::size_t bytes = 0;
    std::size_t temporary_bytes = 0;  // of the largest build
    std::set<std::string> seen;
    for (TableSource* source : heuristics_.sources(level)) {
        if (!seen.insert(source->identity()).second) continue;
        if (const auto cached = context_.table_store.cached_bytes(*source)) {
            // One thread loads it, and the others wait.
            price += (prices::table + prices::table_byte_loaded * static_cast<double>(*cached)) * context_.pool.size();
            bytes += *cached / context_.settings.ranks_on_host;
            continue;
        }
        try {
            source->prepare(context_.memory);
        } catch (const std::bad_alloc&) {
            return {.cost = {.bytes = std::numeric_limits<std::size_t>::max()}};
        }
        const TableShape shape(*source);
        price += prices::table + prices::table_entry_built * static_cast<double>(source->work());
        bytes += shape.bytes;
        temporary_bytes = std::max(temporary_bytes, shape.bytes_to_build - shape.bytes);
    }
    const std::size_t for_searches = traits_of(context_.method.first_algorithm).stores_states ? bytes : bytes / 16;
    return {{price, bytes + std::max(temporary_bytes, for_searches)}, bytes + temporary_bytes};
}

int TableLevels::highest_that_fits() const {
    int level = context_.puzzle.description().table_levels - 1;
    while (level != no_tables && cost_of(level).bytes > context_.memory.available()) --level;
    return level;
}

bool TableLevels::install(int level) const try {
    announce_long_build(level);
    if (const auto tables = context_.table_store.obtain(heuristics_.sources(level))) heuristics_.adopt(level, *tables);
    return true;
} catch (const std::bad_alloc&) {
    return false;
}

bool TableLevels::fill_cache(int level) const {
    const std::size_t needed = estimate(level).bytes_to_build;
    const std::size_t available = context_.memory.available();
    try {
        if (needed <= available) announce_long_build(level);
        return context_.table_store.fill_cache(heuristics_.sources(level));
    } catch (const std::bad_alloc&) {
        const std::string shortfall = needed > available ? show_size(needed - available + (1U << 20U)) + " " : "";
        throw std::runtime_error(
            fmt::format("building {} needs {}more memory than this run has; raise --memory, or name smaller tables "
                        "with --heuristic",
                        name_of_level(level), shortfall));
    }
}

std::string TableLevels::name_of_level(int level) const {
    const Description& domain = context_.puzzle.description();
    return fmt::format("the {} tables of {}", domain.heuristics[context_.method.heuristic_of_level(level)],
                       domain.name);
}

void TableLevels::announce_long_build(int level) const {
    constexpr double worth_a_notice = 2;
    const double seconds = cost_of(level).price / work_per_second / context_.pool.size();
    if (seconds > worth_a_notice && context_.settings.notice) {
        context_.settings.notice(fmt::format("building {}, for about {:.0f} s", name_of_level(level), seconds));
    }
}

}  // namespace psearch
