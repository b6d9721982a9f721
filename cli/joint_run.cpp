#include "joint_run.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "input.hpp"
#include "overview.hpp"
#include "result_writer.hpp"
#include "signals.hpp"
#include "values.hpp"

namespace psearch::cli {
namespace {

struct Setup {
    std::string host;
    std::string domain;
    std::string build;
    std::optional<Cost> max_cost;
    std::string method;
    std::string part;

    static void fields(auto& self, auto& wire) {
        wire(self.host, self.domain, self.build, self.max_cost, self.method, self.part);
    }
};

}  // namespace

JointRun::JointRun(cluster::Job& job, const Puzzle& puzzle, const Settings& settings, const SearchOptions& options,
                   cluster::Worker::Collective collective, const std::string& part)
    : job_(job),
      worker_(puzzle, settings, stop_flag(), job.searching(), std::move(collective)),
      progress_(options.quiet()) {
    const std::string method = fmt::format("{} {} {} {}", name_of(settings.algorithm), settings.heuristic,
                                           settings.time_limit, settings.moves);
    const Setup own{cluster::host_name(), cluster::spell(puzzle), puzzle.build, settings.max_cost, method, part};
    const std::vector<std::string> all = job.meet(cluster::pack(own));
    for (std::size_t rank = 1; rank < all.size(); ++rank) {
        const auto other = cluster::unpack<Setup>(all[rank]);
        const auto refuse = [&](std::string_view what) {
            throw UsageError(fmt::format("rank {} on {} has {} than rank 0 on {}", rank, other.host, what, own.host));
        };
        if (other.build != own.build) refuse("another build of the plug-in");
        if (other.domain != own.domain || other.max_cost != own.max_cost) refuse("other options");
        if (other.method != own.method) refuse("another --algorithm, --heuristic, --time-limit, --moves or --format");
        if (other.part != own.part) refuse("another --shard (the ranks of one MPI job share one)");
    }
}

void JointRun::follow() {
    job_.meet();
    worker_.serve(job_.dealing());
}

cluster::Outcome JointRun::lead(cluster::Plan& plan, const std::function<void()>& turn) {
    job_.meet();
    if (job_.grant().idle_cores > 0) progress_.say(binding_advice(job_.grant()));
    const auto failed = [&](const cluster::Fault& fault) {
        progress_.warn(fault.message);
        limit_wait_after_fault();
    };
    const auto notice = [&](const std::string& text) { progress_.say(text); };
    return cluster::Foreman(worker_, job_.dealing(), {turn, notice, failed}).run(plan);
}

std::string JointRun::effort(const cluster::Outcome& outcome) const {
    std::uint64_t threads = 0;
    for (const cluster::RankStats& rank : outcome.ranks) threads += rank.threads;
    const std::string ranks = job_.size() > 1 ? " of " + show_count(job_.size(), "rank") : "";
    return fmt::format("{} on {}{}", show_duration(seconds_running()), show_count(threads, "thread"), ranks);
}

void OutputOptions::declare(Arguments& arguments, const std::string& help_of_output) {
    arguments.option("-o,--output", "FILE", path, help_of_output);
    arguments.option(
        "--format", "text|json", [this](auto& text) { json = parse_choice(text, format_names) == 1; },
        "One line a result either way (default: text)");
    arguments.option("--stats", "FILE", stats_path, "Write totals and each rank's work as JSON");
    arguments.option(
        "--wall-time", "TIME", [this](auto& text) { wall_time = parse_duration(text); },
        "Stop after 90s, 30m, 4h or [D-]HH:MM:SS, with status 75; needs -o");
}

void OutputOptions::start(const std::vector<std::string>& inputs) const {
    if (wall_time && cluster::is_stream(path))
        throw UsageError("--wall-time needs -o FILE, and no device or pipe, to keep what is done");
    refuse_overwriting(path, inputs);
    refuse_overwriting(stats_path, inputs);
    // A terminal, or a log that takes stderr too, holds more than the results anyway.
    std::error_code ignored;
    const bool is_mixed = cluster::is_stream(path) &&
                          (cluster::is_same_output(stats_path, "/dev/stderr") ||
                           std::filesystem::is_character_file(stats_path == "-" ? "/dev/stdout" : stats_path, ignored));
    if (!stats_path.empty() && !is_mixed && cluster::is_same_output(path, stats_path)) {
        throw UsageError("--stats and the results would go to the same file");
    }
    if (wall_time) set_wall_time(*wall_time);
}

StatsFile::StatsFile(const std::string& path) {
    if (!path.empty()) file_.emplace(path);
}

void StatsFile::write(const Counts& counts, const cluster::Outcome& outcome) {
    if (!file_) return;
    file_->write(stats_json(counts, seconds_running(), outcome.ranks));
    file_->commit();
}

}  // namespace psearch::cli
