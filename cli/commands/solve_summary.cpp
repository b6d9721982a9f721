#include "commands/solve_summary.hpp"

#include <fmt/format.h>

#include "process/signals.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {

std::string show_finished(std::uint64_t finished, std::uint64_t instances) {
    return fmt::format("{} of {} finished", finished, show_count(instances, "instance"));
}

SolveSummary::SolveSummary(const results::OutputRequest& request, Progress& progress)
    : request_(request),
      progress_(progress),
      can_resume_(!results::is_stream(request.path)),
      same_command_(request.restart ? "the same command without --restart" : "the same command") {}

Exit SolveSummary::complete(const results::RunSummary& run, const std::string& effort,
                            std::optional<Cost> default_limit) const {
    const results::StatusCounts& counts = run.counts;
    if (run.end == results::RunEnd::already_finished) {
        progress_.say(fmt::format("{} is finished already, with {}; --restart solves it again", request_.path,
                                  show_statuses(counts)));
        return Exit::done;
    }
    if (run.end == results::RunEnd::earlier_output_kept) {
        progress_.warn(
            fmt::format("{0} is left as it was, because all its answers are proved and this run's are not; "
                        "'psearch results {0}' prints this run's",
                        request_.path));
    }
    tell_lower_bounds(counts, progress_);
    progress_.say(fmt::format("{} in {}", show_statuses(counts), effort));
    if (counts[Status::over_limit] > 0 && default_limit) {
        progress_.say(fmt::format("'too difficult' is beyond the default limit of {}; --max-cost none settles them",
                                  *default_limit));
    }
    if (request_.shard && can_resume_) {
        progress_.say(fmt::format("'psearch results {}' joins the shards", request_.path));
    }
    if (counts.limited() > 0 && can_resume_) {
        progress_.say(fmt::format("with a higher --time-limit or --memory, {}{} tries again only what ran out",
                                  same_command_, request_.only ? ", if its --only includes them," : ""));
    }
    return counts.is_all_proved() ? Exit::done : Exit::limited;
}

// In the next two, a run without progress fails, so that a job which requeues itself on status 75 comes to an end.

Exit SolveSummary::selection_complete(const results::RunSummary& run, bool has_progressed) const {
    progress_.warn(
        fmt::format("nothing {}to do within --only, with {} in all; the same command without --only does the rest, "
                    "and 'psearch results {}' prints what there is",
                    has_progressed ? "more " : "", show_finished(run.finished, run.instances), request_.path));
    return has_progressed ? Exit::stopped : Exit::failed;
}

Exit SolveSummary::stopped(const results::RunSummary& run, bool has_progressed) const {
    const std::string finished = show_finished(run.finished, run.instances);
    if (is_past_wall_time() && !has_progressed) {
        progress_.warn(
            fmt::format("--wall-time ran out with {} and no progress saved, so the same command would get no "
                        "further. Raise it, build the tables first with 'psearch tables build', or use --algorithm "
                        "ida, which resumes",
                        finished));
        return Exit::failed;
    }
    tell_lower_bounds(run.counts, progress_);
    progress_.warn(fmt::format(
        "stopped by {} with {}; {}", stop_cause(), finished,
        can_resume_ ? same_command_ + " goes on from there" : "with -o FILE, a stopped run can be resumed"));
    return Exit::stopped;
}

Exit SolveSummary::failed() const {
    if (can_resume_) progress_.warn("finished results are kept, and " + same_command_ + " goes on from there");
    return Exit::failed;
}

}  // namespace psearch::cli
