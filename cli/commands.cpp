// The subcommands, in the order in which --help lists them.
#include <vector>

#include "command.hpp"

namespace psearch::cli {

std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> results_command();
std::unique_ptr<Command> explore_command();
std::unique_ptr<Command> tables_command();

std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> report_command();
std::unique_ptr<Command> domains_command();

std::unique_ptr<Command> check_command();

std::span<const CommandEntry> commands() {
    static const std::vector<CommandEntry> list{
        {"solve", "Find optimal answers for a batch", solve_command, RunsOn::all_ranks},
        {"results", "Print what a run has finished so far, with its shards joined", results_command},
        {"explore", "Count the states at each distance from the goal", explore_command, RunsOn::all_ranks},
        {"tables", "List, build or clear the cached heuristic tables", tables_command, RunsOn::all_ranks, "list"},

        {"verify", "Replay the moves of saved results", verify_command},
        {"generate", "Print random instances", generate_command},
        {"show", "Draw a solution, in the terminal or as a page", show_command},
        {"report", "Chart a batch's results as a page", report_command},
        {"domains", "List each domain, with its options, heuristics and algorithms", domains_command},

        {"check", "Test a domain's own consistency", check_command},
    };
    return list;
}

}  // namespace psearch::cli
