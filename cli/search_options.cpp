#include "search_options.hpp"

#include <cstdlib>

#include "values.hpp"

namespace psearch::cli {
namespace {

constexpr int most_threads = 4096;

std::string default_cache() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string(value != nullptr ? value : "");
    };
    if (const std::string folder = variable("PSEARCH_CACHE"); !folder.empty()) return folder;
    if (const std::string folder = variable("XDG_CACHE_HOME"); folder.starts_with('/')) return folder + "/psearch";
    if (const std::string folder = variable("HOME"); !folder.empty()) return folder + "/.cache/psearch";
    return "none";
}

}  // namespace

void SearchOptions::declare(Arguments& arguments) {
    arguments.option(
        "--algorithm", "NAME",
        [this](auto& text) { settings_.algorithm = static_cast<Algorithm>(parse_choice(text, algorithm_names)); },
        "auto (default), bfs, bidirectional, astar, ida or dfbnb");
    declare_heuristic(arguments);
    arguments.option(
        "--max-cost", "N|none",
        [this](auto& text) { settings_.max_cost = text == "none" ? infinite : parse_integer(text, 0, infinite - 1); },
        "Look for solutions of cost N or less (default: 20 for 6-row triangles, else none)");
    arguments.option(
        "--time-limit", "SECONDS", [this](auto& text) { settings_.time_limit = parse_seconds(text); },
        "Search time for each instance");
    declare_resources(arguments);
}

void SearchOptions::declare_heuristic(Arguments& arguments) {
    arguments.option("--heuristic", "NAME", settings_.heuristic, "auto (default), none, or one of the domain's");
}

void SearchOptions::declare_resources(Arguments& arguments) {
    arguments.number("--threads", threads_, 1, most_threads, "For each rank (default: its share of the cores)");
    arguments.option(
        "--memory", "SIZE", [this](auto& text) { memory_ = parse_size(text); },
        "For each rank, all included, as in 512M or 4G (default: its share of the job's)");
    arguments.option(
        "--cache", "DIR|none", [this](auto& text) { cache_ = text; },
        "Where tables are kept (default: $PSEARCH_CACHE, else ~/.cache/psearch)");
    arguments.option(
        "--cache-limit", "SIZE", [this](auto& text) { settings_.cache.limit = parse_size(text); },
        "The most that the cache holds (default: 8G)");
    arguments.flag("-q,--quiet", quiet_, "No progress and no summary; errors still show");
}

Settings SearchOptions::settings(const cluster::Job& /*job*/) const {
    Settings settings = settings_;
    settings.threads = threads_.value_or(1);
    settings.memory = memory_.value_or(settings.memory);
    const std::string cache = cache_ ? *cache_ : default_cache();
    if (cache != "none") settings.cache.folder = cache;
    return settings;
}

}  // namespace psearch::cli
