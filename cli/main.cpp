// Finds the subcommand, runs it, and turns its faults into a message and an exit status.
#include <fmt/core.h>

#include <cstdio>
#include <vector>

#include "parser.hpp"

namespace psearch::cli {
namespace {

Exit dispatch(cluster::Job& job, std::span<const std::string> words) {
    if (words.empty() || words[0] == "--help") {
        for (const CommandEntry& entry : commands()) fmt::print("  {:10}{}\n", entry.name, entry.summary);
        return Exit::done;
    }
    if (words[0] == "--version") {
        fmt::print("psearch {}\n", PSEARCH_VERSION);
        return Exit::done;
    }
    for (const CommandEntry& entry : commands()) {
        if (entry.name != words[0]) continue;
        const std::unique_ptr<Command> command = entry.make();
        Arguments arguments;
        command->declare(arguments);
        const std::optional<std::string> help = parse(entry, arguments, words.subspan(1));
        if (!help) return command->run(job);
        fmt::print("{}", *help);
        return Exit::done;
    }
    throw UsageError(fmt::format("unknown command '{}' (see psearch --help)", words[0]));
}

}  // namespace
}  // namespace psearch::cli

int main(int argc, char** argv) {
    using psearch::cli::Exit;
    try {
        psearch::cluster::Job job;
        return static_cast<int>(psearch::cli::dispatch(job, std::vector<std::string>(argv + 1, argv + argc)));
    } catch (const psearch::UsageError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return static_cast<int>(Exit::usage);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "psearch: %s\n", error.what());
        return static_cast<int>(Exit::failed);
    }
}
