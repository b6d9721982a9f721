#include "joint_run.hpp"

#include <fmt/format.h>

#include <algorithm>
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
    std::string folder;
    Assignment assignment;

    static void fields(auto& self, auto& archive) {
        archive(self.host, self.domain, self.build, self.max_cost, self.method, self.folder, self.assignment);
    }

    /// Hosts need not share a file system, so the working folders are compared only within one.
    bool names_file(const std::string& file, const Setup& other) const {
        const auto path = [&](const Setup& setup, const std::string& name) {
            return (std::filesystem::path(host == other.host ? setup.folder : "") / name).lexically_normal();
        };
        return std::any_of(assignment.files.begin(), assignment.files.end(),
                           [&](const std::string& own) { return path(*this, own) == path(other, file); });
    }
};

}  // namespace

JointRun::JointRun(cluster::Job& job, const Puzzle& puzzle, const Settings& settings, const SearchOptions& options,
                   cluster::Worker::Collective collective, const Assignment& assignment)
    : job_(job),
      worker_(puzzle, settings, stop_flag(), job.searching(), std::move(collective)),
      progress_(options.quiet()) {
    const std::string method = fmt::format("{} {} {} {}", name_of(settings.algorithm), settings.heuristic,
                                           settings.time_limit, settings.moves);
    std::error_code ignored;
    const Setup own{host_name(),       spell(puzzle), puzzle.build,
                    settings.max_cost, method,        std::filesystem::current_path(ignored),
                    assignment};
    const std::vector<std::string> all = job.meet(serialize(own));
    for (std::size_t rank = 1; rank < all.size(); ++rank) {
        const auto other = deserialize<Setup>(all[rank]);
        const auto refuse = [&](std::string_view what) {
            throw UsageError(fmt::format("rank {} on {} has {} than rank 0 on {}", rank, other.host, what, own.host));
        };
        if (other.build != own.build) refuse("another build of the plug-in");
        if (other.domain != own.domain || other.max_cost != own.max_cost) refuse("other options");
        if (other.method != own.method) refuse("another --algorithm, --heuristic, --time-limit, --moves or --format");
        const auto refuse_work = [&](std::string_view what) {
            throw UsageError(
                fmt::format("rank {} on {} has {}, but the ranks of one MPI job all do the work of rank 0; for tasks "
                            "with work of their own, set PSEARCH_MPI=off",
                            rank, other.host, what));
        };
        if (other.assignment.shard != assignment.shard) refuse_work("another --shard");
        if (!other.assignment.only.empty() && other.assignment.only != assignment.only) refuse_work("another --only");
        for (const std::string& file : other.assignment.files) {
            if (!own.names_file(file, other)) refuse_work("another file, " + file);
        }
    }
}

void JointRun::take_part(const std::function<void()>& action) {
    if (const std::optional<cluster::Fault> fault = cluster::Fault::in(action)) job_.abort(*fault);
}

void JointRun::follow() {
    job_.meet();
    take_part([&] { worker_.serve(job_.dealing()); });
}

cluster::Outcome JointRun::lead(cluster::Plan& plan, const std::function<void()>& turn) {
    job_.meet();
    if (job_.grant().idle_cores > 0) progress_.say(binding_advice(job_.grant()));
    const auto failed = [&](const cluster::Fault& fault) {
        progress_.warn(fault.message);
        limit_wait_after_fault();
    };
    const auto notice = [&](const std::string& text) { progress_.say(text); };
    cluster::Outcome outcome;
    take_part([&] { outcome = cluster::Foreman(worker_, job_.dealing(), {turn, notice, failed}).run(plan); });
    return outcome;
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

std::vector<std::string> OutputOptions::files() const {
    return cluster::is_stream(path) ? std::vector<std::string>() : std::vector{path};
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
