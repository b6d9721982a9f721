// What the commands that run on all ranks have in common.
#pragma once

#include <functional>
#include <optional>

#include "progress.hpp"
#include "psearch/cluster/foreman.hpp"
#include "search_options.hpp"
#include "stats.hpp"

namespace psearch::cli {

/// The work that a rank's command line names. Only that of rank 0 is done, so no other rank may name any other.
struct Assignment {
    std::vector<std::string> files{};  // inputs and outputs
    std::string only{};
    std::string shard{};

    static void fields(auto& self, auto& archive) { archive(self.files, self.only, self.shard); }
};

/// Every rank makes one. Rank 0 then prepares its files and calls `lead`, and the others call `follow`.
class JointRun {
  public:
    /// Makes sure that all ranks have the same domain, method and assignment, and can work with their settings.
    JointRun(cluster::Job& job, const Puzzle& puzzle, const Settings& settings, const SearchOptions& options,
             cluster::Worker::Collective collective = {}, const Assignment& assignment = {});

    void follow();
    /// A fault is reported here, at once. `turn` is called several times a second.
    cluster::Outcome lead(
        cluster::Plan& plan, const std::function<void()>& turn = [] {});

    Progress& progress() { return progress_; }
    /// As in "0.4 s on 8 ranks".
    std::string effort(const cluster::Outcome& outcome) const;

  private:
    /// Once the workers have begun, the others wait for this rank. If it cannot go on, it ends the job.
    void take_part(const std::function<void()>& action);

    cluster::Job& job_;
    cluster::Worker worker_;
    Progress progress_;
};

/// -o, --format, --stats and --wall-time.
struct OutputOptions {
    std::string path;
    bool json = false;
    std::string stats_path;
    std::optional<double> wall_time;

    void declare(Arguments& arguments, const std::string& help_of_output);
    /// The output, unless that is stdout.
    std::vector<std::string> files() const;
    /// On rank 0, before the input is read. Throws UsageError if one file would overwrite another.
    void start(const std::vector<std::string>& inputs) const;
};

/// The file of --stats, if it was asked for. It is opened early, so that a bad path does not cost a run.
class StatsFile {
  public:
    explicit StatsFile(const std::string& path);
    void write(const Counts& counts, const cluster::Outcome& outcome);

  private:
    std::optional<cluster::OutputFile> file_;
};

}  // namespace psearch::cli
