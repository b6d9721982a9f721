#include "process/parallel_run.hpp"

#include <fmt/format.h>

#include "process/signals.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {

ParallelRun::ParallelRun(cluster::Job& job, const Puzzle& puzzle, const Settings& settings,
                         const SearchOptions& options, cluster::CollectiveCall collective,
                         const cluster::NamedWork& work)
    : job_(job),
      worker_(puzzle, settings, stop_flag(), job.search_exchange(), std::move(collective)),
      progress_(options.quiet()) {
    cluster::require_agreement(job, puzzle, settings, work);
}

void ParallelRun::abort_job_on_fault(const std::function<void()>& action) {
    if (const std::optional<cluster::Fault> fault = cluster::fault_of(action)) job_.abort(*fault);
}

Exit ParallelRun::serve() {
    job_.rendezvous();  // rank 0 may yet fail to open its files
    abort_job_on_fault([&] { worker_.serve(job_.distribution_exchange()); });
    return Exit::done;
}

cluster::JobOutcome ParallelRun::coordinate(cluster::Workload& workload, const std::function<void()>& tick) {
    job_.rendezvous();
    if (job_.grant().idle_cores > 0) progress_.say(binding_advice(job_.grant()));
    const auto notice = [&](const std::string& text) { progress_.say(text); };
    const auto failed = [&](const cluster::Fault& fault) {
        progress_.warn(fault.message);
        limit_wait_after_fault();
    };
    cluster::JobOutcome outcome;
    abort_job_on_fault([&] {
        outcome = cluster::Coordinator(worker_, job_.distribution_exchange(), {tick, notice, failed}).run(workload);
    });
    return outcome;
}

std::string ParallelRun::effort(const cluster::JobOutcome& outcome) const {
    std::uint64_t threads = 0;
    for (const results::RankStatistics& rank : outcome.ranks) threads += rank.threads;
    const std::string ranks = job_.size() > 1 ? " of " + show_count(job_.size(), "rank") : "";
    return fmt::format("{} on {}{}", show_duration(seconds_running()), show_count(threads, "thread"), ranks);
}

StatsFile::StatsFile(const std::string& path) {
    if (!path.empty()) file_.emplace(path);
}

void StatsFile::write(const results::RunTotals& totals, const cluster::JobOutcome& outcome) {
    if (!file_) return;
    file_->write(results::statistics_json(totals, seconds_running(), outcome.ranks));
    file_->commit();
}

}  // namespace psearch::cli
