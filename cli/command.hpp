// What a subcommand is. Each lives in a file of commands/, and has a line in commands.cpp.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "options/arguments.hpp"
#include "psearch/cluster/job/job.hpp"

namespace psearch::cli {

enum class Exit { done = 0, failed = 1, usage = 2, limited = 3, stopped = 75 };

class Command {
  public:
    virtual ~Command() = default;

    /// Binds the command's own members to what it takes on the command line.
    virtual void declare(Arguments& arguments) = 0;
    /// A UsageError ends the program with its message and status 2, and any other exception with status 1.
    virtual Exit run(cluster::Job& job) = 0;
};

enum class RunsOn { one_rank, all_ranks };

/// The status for a fault that has been printed already.
inline Exit exit_for(const cluster::Fault& fault) { return fault.is_usage ? Exit::usage : Exit::failed; }

struct CommandEntry {
    std::string_view name;
    std::string_view summary;
    std::unique_ptr<Command> (*make)();
    RunsOn runs_on = RunsOn::one_rank;
    std::string_view lone_action{};  // a first argument for which one rank is enough, as in `tables list`

    bool needs_all_ranks(std::span<const std::string> arguments) const {
        return runs_on == RunsOn::all_ranks &&
               (lone_action.empty() || arguments.empty() || arguments[0] != lone_action);
    }
};

std::span<const CommandEntry> commands();

}  // namespace psearch::cli
