// `psearch explore`: the number of states at each distance from the goal.
#include <fmt/format.h>

#include "command.hpp"
#include "joint_run.hpp"
#include "launcher.hpp"
#include "signals.hpp"
#include "values.hpp"

namespace psearch::cli {
namespace {

class Explore final : public Command {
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
        JointRun joint(job, *puzzle_, search_.settings(job), search_,
                       [this](Solver& solver, Exchange& exchange) { return explore(solver, exchange); },
                       {.files = output_.files()});
        if (job.rank() != 0) {
            joint.follow();
            return Exit::done;
        }
        output_.start({"/dev/null"});
        StatsFile stats(output_.stats_path);
        file_.emplace(output_.path);
        warn_of_forwarded_output(job.launch(), output_.path, joint.progress());
        if (!cluster::is_stream(output_.path)) progress_ = &joint.progress();
        cluster::Performance performance;
        const cluster::Outcome outcome = joint.lead(performance);
        if (outcome.fault) return outcome.fault->is_usage ? Exit::usage : Exit::failed;

        stats.write({{"states", states_}, {"depths", depths_}}, outcome);
        const std::string counted = fmt::format("{} at {}", show_count(states_, "state"), show_count(depths_, "depth"));
        if (!outcome.complete) {
            if (is_past_wall_time()) file_->commit();  // a limit that was asked for, unlike a signal
            joint.progress().warn(fmt::format("stopped by {} after {}{}; it cannot be resumed", stop_cause(), counted,
                                              is_past_wall_time() ? ", which are kept" : ""));
            return Exit::stopped;
        }
        file_->commit();
        joint.progress().say(fmt::format("{} in {}", counted, joint.effort(outcome)));
        if (!overflowed_) return Exit::done;
        joint.progress().warn(fmt::format("out of memory at depth {}; more --memory or more ranks go deeper", depths_));
        return Exit::limited;
    }

  private:
    /// On the solver's thread of every rank.
    bool explore(Solver& solver, Exchange& exchange) {
        const ExploreOutcome outcome =
            solver.explore(max_depth_, exchange, [this](Cost depth, std::uint64_t count) { take(depth, count); });
        overflowed_ = outcome == ExploreOutcome::out_of_memory;
        return outcome != ExploreOutcome::stopped;
    }

    void take(Cost depth, std::uint64_t count) {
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

    std::optional<cluster::OutputFile> file_;  // on rank 0
    Progress* progress_ = nullptr;             // where the counts are not seen as they come
    std::uint64_t states_ = 0;
    std::uint64_t depths_ = 0;
    bool overflowed_ = false;
};

}  // namespace

std::unique_ptr<Command> explore_command() { return std::make_unique<Explore>(); }

}  // namespace psearch::cli
