// Connects the coordinator and the workers to this process's signals and terminal, for the commands that use all ranks.
#pragma once

#include <functional>
#include <optional>

#include "command.hpp"
#include "options/search_options.hpp"
#include "psearch/cluster/coordinator/coordinator.hpp"
#include "psearch/cluster/job/agreement.hpp"
#include "psearch/results/files/output_file.hpp"
#include "terminal/progress.hpp"

namespace psearch::cli {

/// Every rank makes one. Rank 0 then prepares its files and calls `coordinate`, and the others call `serve`.
class ParallelRun {
  public:
    /// Makes sure that all ranks have the same command, and can work with their settings.
    ParallelRun(cluster::Job& job, const Puzzle& puzzle, const Settings& settings, const SearchOptions& options,
                cluster::CollectiveCall collective = {}, const cluster::NamedWork& work = {});

    /// The status is always `done`: that of rank 0 counts.
    Exit serve();
    /// Prints a fault as soon as it is known. `tick` is called several times a second.
    cluster::JobOutcome coordinate(
        cluster::Workload& workload, const std::function<void()>& tick = [] {});

    Progress& progress() { return progress_; }
    /// As in "0.4 s on 16 threads of 8 ranks".
    std::string effort(const cluster::JobOutcome& outcome) const;

  private:
    /// For a rank's main loop. The others would wait for its messages forever, so a fault ends the whole job.
    void abort_job_on_fault(const std::function<void()>& action);

    cluster::Job& job_;
    cluster::Worker worker_;
    Progress progress_;
};

/// The file of --stats, if it was asked for. It is opened early, so that a bad path does not cost a run.
class StatsFile {
  public:
    explicit StatsFile(const std::string& path);
    void write(const results::RunTotals& totals, const cluster::JobOutcome& outcome);

  private:
    std::optional<results::OutputFile> file_;
};

}  // namespace psearch::cli
