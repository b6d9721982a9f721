// The options that every command which searches has in common.
#pragma once

#include <optional>

#include "options/arguments.hpp"
#include "psearch/cluster/job/job.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch::cli {

class SearchOptions {
  public:
    /// --algorithm, --heuristic, --max-cost and --time-limit, and all of `declare_resources`.
    void declare(Arguments& arguments);
    /// --threads, --memory, --cache, --cache-limit and --quiet.
    void declare_resources(Arguments& arguments);
    void declare_heuristic(Arguments& arguments);

    /// The options, with the job's grant for the defaults. Searches get the memory that is left after what the process
    /// holds now and `reserved`, so call it once the input is read. Throws UsageError if --memory leaves nothing.
    Settings settings(const cluster::Job& job, std::uint64_t instances = 0, std::size_t reserved = 0) const;
    /// Call it before the input is read: the most that --memory leaves for it.
    std::size_t room_for_input() const;
    /// Of the whole process.
    std::size_t memory(const cluster::Job& job) const { return memory_.value_or(job.grant().memory); }
    /// Empty if there is none.
    std::string cache_folder() const;

    bool quiet() const { return quiet_; }

  private:
    Settings settings_;
    std::optional<int> threads_;
    std::optional<std::size_t> memory_;
    std::optional<std::string> cache_;
    bool quiet_ = false;
};

}  // namespace psearch::cli
