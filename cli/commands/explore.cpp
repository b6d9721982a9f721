// psearch explore: the number of states at each distance from the goal.
#include <fmt/format.h>

#include "command.hpp"
#include "options/output_options.hpp"
#include "process/parallel_run.hpp"
#include "process/signals.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

class ExploreCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        const auto set_depth = [this](auto& text) { max_depth_ = parse_cost_limit(text); };
        arguments.option("--max-depth,--max-cost", "N|none", set_depth, "The last depth to count (default: none)");
        output_.declare(arguments, "Write the counts here instead of to stdout");
        search_.declare_resources(arguments);
        arguments.example("psearch explore triangle --rows 5");
        arguments.example("mpirun -n 8 psearch explore tiles --size 4x4 --max-depth 26");
    }

    Exit run(cluster::Job& job) override {
        job.require_connection();
        ParallelRun parallel(job, *puzzle_, search_.settings(job), search_,
                             [this](Solver& solver, Exchange& exchange) { return explore(solver, exchange); },
                             {.files = output_.files()});
        if (job.rank() != 0) return parallel.serve();
        output_.start({"/dev/null"});
        StatsFile stats(output_.stats_path);
        file_.emplace(output_.path);
        warn_of_forwarded_output(job.launch(), output_.path, parallel.progress());
        if (!results::is_stream(output_.path)) progress_ = &parallel.progress();
        cluster::CollectiveWorkload workload;
        const cluster::JobOutcome outcome = parallel.coordinate(workload);
        if (outcome.fault) return exit_for(*outcome.fault);

        stats.write({{"states", states_}, {"depths", depths_}}, outcome);
        const std::string counted = fmt::format("{} at {}", show_count(states_, "state"), show_count(depths_, "depth"));
        if (!outcome.complete) {
            if (is_past_wall_time()) file_->commit();  // a limit that was asked for, unlike a signal
            parallel.progress().warn(fmt::format("stopped by {} after {}{}; it cannot be resumed", stop_cause(),
                                                 counted, is_past_wall_time() ? ", which are kept" : ""));
            return Exit::stopped;
        }
        file_->commit();
        parallel.progress().say(fmt::format("{} in {}", counted, parallel.effort(outcome)));
        if (!ran_out_of_memory_) return Exit::done;
        parallel.progress().warn(
            fmt::format("out of memory at depth {}; more --memory or more ranks go deeper", depths_));
        return Exit::limited;
    }

  private:
    /// On the solver's thread of every rank.
    bool explore(Solver& solver, Exchange& exchange) {
        const ExploreOutcome outcome = solver.explore(
            max_depth_, exchange, [this](Cost depth, std::uint64_t count) { write_count(depth, count); });
        ran_out_of_memory_ = outcome == ExploreOutcome::out_of_memory;
        return outcome != ExploreOutcome::stopped;
    }

    void write_count(Cost depth, std::uint64_t count) {
        if (!file_) return;
        states_ += count;
        depths_ = depth + 1;
        file_->write(output_.json ? fmt::format("{{\"depth\":{},\"count\":{}}}\n", depth, count)
                                  : fmt::format("{} {}\n", depth, count));
        if (progress_ != nullptr && seconds_running() > 1) {
            progress_->say(fmt::format("depth {} has {}", depth, show_count(count, "state")));
        }
    }

    std::unique_ptr<Puzzle> puzzle_;
    Cost max_depth_ = infinite;
    OutputOptions output_;
    SearchOptions search_;

    std::optional<results::OutputFile> file_;  // on rank 0
    Progress* progress_ = nullptr;             // null if the counts themselves show the progress
    std::uint64_t states_ = 0;
    std::uint64_t depths_ = 0;
    bool ran_out_of_memory_ = false;
};

}  // namespace

std::unique_ptr<Command> explore_command() { return std::make_unique<ExploreCommand>(); }

}  // namespace psearch::cli
