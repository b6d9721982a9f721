// psearch tables: the cache of heuristic tables.
#include <fmt/format.h>

#include "command.hpp"
#include "process/parallel_run.hpp"
#include "process/signals.hpp"
#include "psearch/base/memory.hpp"
#include "psearch/heuristics/tables/cache.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

enum class TablesAction { list, build, clear };
constexpr std::array<std::string_view, 3> action_names{"list", "build", "clear"};

class TablesCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.positional("ACTION", action_, "list, build (with DOMAIN) or clear");
        arguments.domain(puzzle_, Need::optional);
        search_.declare_heuristic(arguments);
        search_.declare_resources(arguments);
        arguments.example("psearch tables build tiles --size 4x4 --goal blank-first");
        arguments.example("psearch tables list");
    }

    Exit run(cluster::Job& job) override {
        const auto action = static_cast<TablesAction>(parse_choice(action_, action_names));
        const std::string folder = search_.cache_folder();
        if (folder.empty()) throw UsageError("there is no cache; name one with --cache DIR or $PSEARCH_CACHE");
        if ((action == TablesAction::build) != (puzzle_ != nullptr)) {
            throw UsageError(fmt::format("tables {} {} DOMAIN", action_, puzzle_ ? "takes no" : "needs a"));
        }
        if (action == TablesAction::build) return build(job, folder);
        if (action == TablesAction::clear) return clear(job, folder);
        if (job.rank() != 0) return Exit::done;
        for (const CachedTable& table : list_tables(folder)) {
            const std::string_view identity =
                table.identity.empty() ? "(unreadable)" : std::string_view(table.identity);
            fmt::print("{:>5}  {}  {}\n", show_size(table.bytes), table.file, identity);
        }
        Progress(search_.quiet()).say(contents_of(folder));
        return Exit::done;
    }

  private:
    /// On every rank, for hosts with caches of their own.
    Exit clear(cluster::Job& job, const std::string& folder) const {
        std::uint64_t freed = 0;
        for (const std::string& bytes : job.rendezvous(std::to_string(clear_tables(folder))))
            freed += std::stoull(bytes);
        if (job.rank() == 0) Progress(search_.quiet()).say(fmt::format("freed {} in {}", show_size(freed), folder));
        return Exit::done;
    }

    /// Every rank takes part, so that hosts with caches of their own all get the tables.
    Exit build(cluster::Job& job, const std::string& folder) const {
        ParallelRun parallel(job, *puzzle_, search_.settings(job), search_,
                             [](Solver& solver, Exchange&) { return solver.build_tables(); });
        if (job.rank() != 0) return parallel.serve();
        cluster::CollectiveWorkload workload;
        const cluster::JobOutcome outcome = parallel.coordinate(workload);
        if (outcome.fault) return exit_for(*outcome.fault);
        if (!outcome.complete) {
            parallel.progress().warn(fmt::format("stopped by {} with {}; the same command builds the rest",
                                                 stop_cause(), contents_of(folder)));
            return Exit::stopped;
        }
        parallel.progress().say(fmt::format("{}, after {}", contents_of(folder), parallel.effort(outcome)));
        return Exit::done;
    }

    static std::string contents_of(const std::string& folder) {
        const std::vector<CachedTable> tables = list_tables(folder);
        std::uint64_t bytes = 0;
        for (const CachedTable& table : tables) bytes += table.bytes;
        return fmt::format("{} of {} in {}", show_count(tables.size(), "table"), show_size(bytes), folder);
    }

    std::string action_;
    std::unique_ptr<Puzzle> puzzle_;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> tables_command() { return std::make_unique<TablesCommand>(); }

}  // namespace psearch::cli
