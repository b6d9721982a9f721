// What `psearch solve` says at its end, and its exit status.
#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "psearch/results/run/batch_output.hpp"
#include "terminal/progress.hpp"

namespace psearch::cli {

/// As in "3 of 10 instances finished".
std::string show_finished(std::uint64_t finished, std::uint64_t instances);

/// A member for each way in which a run can end. Each prints, and gives the status.
class SolveSummary {
  public:
    SolveSummary(const results::OutputRequest& request, Progress& progress);

    /// Every instance has a result. `default_limit` is the domain's cost limit, if the user gave none.
    Exit complete(const results::RunSummary& run, const std::string& effort, std::optional<Cost> default_limit) const;
    Exit selection_complete(const results::RunSummary& run, bool has_progressed) const;
    Exit stopped(const results::RunSummary& run, bool has_progressed) const;
    /// After a fault that has been printed.
    Exit failed() const;

  private:
    const results::OutputRequest& request_;
    Progress& progress_;
    bool can_resume_;
    std::string same_command_;  // the words for the command that resumes this run
};

}  // namespace psearch::cli
