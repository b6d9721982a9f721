#include "options/search_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "psearch/base/memory.hpp"
#include "psearch/cluster/launch/footprint.hpp"
#include "psearch/cluster/launch/system_values.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

constexpr int most_threads = 4096;

std::string default_cache() {
    using cluster::environment;
    if (std::string folder = environment("PSEARCH_CACHE"); !folder.empty()) return folder;
    if (const std::string folder = environment("XDG_CACHE_HOME"); folder.starts_with('/')) return folder + "/psearch";
    if (const std::string folder = environment("HOME"); !folder.empty()) return folder + "/.cache/psearch";
    return "none";
}

}  // namespace

void SearchOptions::declare(Arguments& arguments) {
    arguments.option(
        "--algorithm", "NAME",
        [this](auto& text) { settings_.algorithm = static_cast<Algorithm>(parse_choice(text, algorithm_names())); },
        fmt::format("One of {} (default: auto)", fmt::join(algorithm_names(), ", ")));
    declare_heuristic(arguments);
    arguments.option(
        "--max-cost", "N|none", [this](auto& text) { settings_.max_cost = parse_cost_limit(text); },
        "Look for solutions of cost N or less (default: 20 for 6-row triangles, else none)");
    arguments.option(
        "--time-limit", "SECONDS", [this](auto& text) { settings_.time_limit = parse_seconds(text); },
        "Search time for each instance");
    declare_resources(arguments);
}

void SearchOptions::declare_heuristic(Arguments& arguments) {
    arguments.option(
        "--heuristic", "NAME", [this](auto& text) { settings_.heuristic = text; },
        "auto (default), none, or one of the domain's");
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

std::string SearchOptions::cache_folder() const {
    const std::string folder = cache_ ? *cache_ : default_cache();
    return folder == "none" ? "" : folder;
}

std::size_t SearchOptions::room_for_input() const {
    if (!memory_) return cluster::unlimited;
    return *memory_ - std::min(*memory_, cluster::process_overhead(1, 1, 0));
}

Settings SearchOptions::settings(const cluster::Job& job, std::uint64_t instances, std::size_t reserved) const {
    constexpr std::size_t least = 1 << 20;
    Settings settings = settings_;
    settings.cache.folder = cache_folder();
    if (!quiet_) settings.notice = [](std::string_view text) { fmt::print(stderr, "psearch: {}\n", text); };
    settings.ranks_on_host = job.grant().ranks_on_host;
    settings.threads = threads_.value_or(job.grant().threads);

    const std::size_t own = cluster::process_overhead(settings.threads, job.size(), instances) + reserved;
    if (memory_ && *memory_ < own + least) {
        throw UsageError(
            fmt::format("--memory {} is too little: the program, its {} and its input need {} before any search",
                        show_size(*memory_), show_count(settings.threads, "thread"), show_size(own + 2 * least)));
    }
    settings.memory = memory(job) - std::min(own, memory(job));
    cluster::fit_address_space(settings, job.size(), instances);
    settings.memory = std::max(settings.memory, least);
    settings.process_memory = std::max(memory(job), own + settings.memory);
    return settings;
}

}  // namespace psearch::cli
