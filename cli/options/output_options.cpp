#include "options/output_options.hpp"

#include <filesystem>

#include "process/signals.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/files/paths.hpp"

namespace psearch::cli {

void OutputOptions::declare(Arguments& arguments, const std::string& help_of_output) {
    arguments.file("-o,--output", "FILE", path, help_of_output);
    arguments.option(
        "--format", "text|json", [this](auto& text) { json = parse_is_json(text); },
        "One line a result either way (default: text)");
    arguments.file("--stats", "FILE", stats_path, "Write totals and each rank's work as JSON");
    arguments.option(
        "--wall-time", "TIME", [this](auto& text) { wall_time = parse_duration(text); },
        "Stop after 90s, 30m, 4h or [D-]HH:MM:SS, with status 75; needs -o");
}

std::vector<std::string> OutputOptions::files() const {
    return results::is_stream(path) ? std::vector<std::string>() : std::vector{path};
}

void OutputOptions::start(const std::vector<std::string>& inputs) const {
    if (wall_time && results::is_stream(path))
        throw UsageError("--wall-time needs -o FILE, and no device or pipe, to keep what is done");
    results::refuse_overwriting(path, inputs);
    results::refuse_overwriting(stats_path, inputs);
    // A terminal, or a log that takes stderr too, holds more than the results anyway.
    std::error_code ignored;
    const bool is_mixed = results::is_stream(path) &&
                          (results::is_same_output(stats_path, "/dev/stderr") ||
                           std::filesystem::is_character_file(stats_path == "-" ? "/dev/stdout" : stats_path, ignored));
    if (!stats_path.empty() && !is_mixed && results::is_same_output(path, stats_path)) {
        throw UsageError("--stats and the results would go to the same file");
    }
    if (wall_time) set_wall_time(*wall_time);
}

}  // namespace psearch::cli
