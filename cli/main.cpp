// Finds the subcommand, runs it, and turns its faults into one message and one exit status, however many ranks run.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <vector>

#include "command.hpp"
#include "process/signals.hpp"
#include "psearch/cluster/launch/footprint.hpp"
#include "terminal/overview.hpp"

namespace psearch::cli {
namespace {

Exit run_command(const CommandEntry& entry, std::span<const std::string> words, cluster::Job& job) {
    const std::unique_ptr<Command> command = entry.make();
    Arguments arguments(entry.name, entry.summary);
    command->declare(arguments);
    const std::optional<std::string> help = arguments.parse(words);
    if (!help) return command->run(job);
    if (job.rank() == 0) fmt::print("{}", *help);
    return Exit::done;
}

void flush_stdout() {
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot write stdout");
}

Exit report(const cluster::Fault& fault) {
    // Faults in the input are FILE:LINE: and nothing before it, which is what editors look for.
    if (!fault.message.empty())
        std::fprintf(stderr, "%s%s\n", fault.is_usage ? "" : "psearch: ", fault.message.c_str());
    return exit_for(fault);
}

/// Every rank ends with the job's status, for a script that started it may look. Where only mpirun looks, rank 0 alone
/// reports a failure, since mpirun kills the rest as soon as one rank does.
template <class Action>
Exit run_job(const cluster::Launch& launch, Action action) {
    cluster::Job job(launch);
    cluster::JobStatus outcome;
    outcome.fault = cluster::fault_of([&] {
        outcome.status = static_cast<int>(action(job));
        flush_stdout();
    });
    outcome = job.finish(outcome);
    if (job.rank() != 0 && launch.is_mpiruns_command) return Exit::done;
    return outcome.fault ? report(*outcome.fault) : static_cast<Exit>(outcome.status);
}

Exit dispatch(std::span<const std::string> words) {
    const cluster::Launch launch = cluster::Launch::read(words);
    if (words.empty()) return run_job(launch, print_overview);

    const auto named = [&](const CommandEntry& entry) { return entry.name == words[0]; };
    const auto entry = std::find_if(commands().begin(), commands().end(), named);
    const auto action = [&](cluster::Job& job) { return run_command(*entry, words.subspan(1), job); };
    if (entry != commands().end() && entry->needs_all_ranks(words.subspan(1))) {
        catch_signals(launch.rank == 0 || launch.is_independent);
        return run_job(launch, action);
    }

    // The rest needs no MPI. A task may leave it to rank 0 only if that is known to have the same command.
    // Where that is only likely, it runs the command for its status and its files, and prints no second copy.
    if (launch.is_same_on_all_ranks && launch.rank != 0) return Exit::done;
    if (launch.seems_to_print_copies && launch.rank != 0) std::ignore = std::freopen("/dev/null", "w", stdout);
    remove_drafts_on_signals();
    if (entry != commands().end()) return run_job(launch.alone(), action);
    if (words[0] == "--version") {
        fmt::print("psearch {}{}\n", PSEARCH_VERSION, cluster::Transport::is_built_in() ? "" : " (without MPI)");
    } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
        print_help();
    } else {
        throw UsageError(fmt::format("unknown command '{}' (see psearch --help)", words[0]));
    }
    flush_stdout();
    return Exit::done;
}

}  // namespace
}  // namespace psearch::cli

int main(int argc, char** argv) {
    using namespace psearch::cli;
    std::signal(SIGXFSZ, SIG_IGN);  // `ulimit -f` becomes a write error, like a full disk
    psearch::cluster::limit_malloc_caching();
    Exit status = Exit::done;
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto fault = psearch::cluster::fault_of([&] { status = dispatch(words); });
    return static_cast<int>(fault ? report(*fault) : status);
}
