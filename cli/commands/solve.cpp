// psearch solve: rank 0 reads the batch and distributes it, all ranks search, and rank 0 writes the results in order.
#include <fmt/format.h>
#include <unistd.h>

#include <set>

#include "command.hpp"
#include "commands/solve_summary.hpp"
#include "options/output_options.hpp"
#include "process/parallel_run.hpp"
#include "process/signals.hpp"
#include "psearch/cluster/coordinator/work_distribution.hpp"
#include "psearch/cluster/launch/forwarded_io.hpp"
#include "psearch/cluster/launch/system_values.hpp"
#include "psearch/heuristics/tables/cache.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/journal/journal_paths.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

class SolveCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positionals("FILE", files_, "The instances; none, or -, is stdin");
        output_.declare(arguments, "Appears whole or not at all; the same command resumes an unfinished run");
        arguments.flag("--moves", request_.format.moves, "In text, the moves follow the cost");
        arguments.flag("--restart", request_.restart,
                       "Solve again, and discard what an earlier run left for this --output");
        arguments.option(
            "--only", "LIST", [this](auto& text) { request_.only = parse_indices(text); },
            "Just these indices, as in 17,40-50; may be a part of the run that --output has");
        arguments.option(
            "--shard", "I/N", [this](auto& text) { request_.shard = parse_shard(text); },
            "Part I of N, from 0, for job arrays; 'psearch results' joins them");
        arguments.option(
            "--spread", "auto|batch|search",
            [this](auto& text) { spread_ = static_cast<cluster::Spread>(parse_choice(text, cluster::spread_names)); },
            "Ranks take whole instances (batch), or all work on each (search)");
        search_.declare(arguments);
        arguments.example("psearch solve triangle boards.txt --moves");
        arguments.example("psearch solve tiles --goal blank-first korf100.txt --format json");
        arguments.example("mpirun -n 8 psearch solve unlock pieces.txt -o answers.txt --wall-time 4h");
    }

    Exit run(cluster::Job& job) override {
        request_.path = output_.path;
        request_.format.json = output_.json;
        request_.is_requeued = cluster::environment_number("SLURM_RESTART_COUNT").value_or(0) > 0;
        if (!request_.shard) job.require_connection();
        job.split_if_shards_differ(shard_name());

        const std::uint64_t instances = read_input(job);
        const bool has_journal = !results::is_stream(output_.path);
        settings_ = search_.settings(job, instances, has_journal ? results::BatchOutput::bytes_for_ids(*batch_) : 0);
        settings_.moves = request_.format.has_moves();

        ParallelRun parallel(job, *puzzle_, settings_, search_, {}, named_work());
        return job.rank() == 0 ? coordinate(job, parallel) : parallel.serve();
    }

  private:
    /// Rank 0 reads the batch, and every rank learns its size.
    std::uint64_t read_input(cluster::Job& job) {
        std::jthread discarder;
        if (job.rank() == 0) {
            output_.start(files_);
            const NothingToSave reading;
            *batch_ = results::read_batch(*puzzle_, files_, search_.room_for_input());
        } else if (results::reads_stdin(files_)) {
            discarder = cluster::discard_stdin();
        }
        return deserialize<std::uint64_t>(job.rendezvous(serialize(batch_->size())).front());
    }

    Exit coordinate(cluster::Job& job, ParallelRun& parallel) {
        Progress& progress = parallel.progress();
        if (request_.restart && request_.is_requeued) progress.warn("this job was requeued, so --restart is ignored");
        StatsFile stats(output_.stats_path);
        StatsFile shard_stats(shard_stats_path());

        const auto policy = cluster::DistributionPolicy::choose(spread_, settings_, job.size(), job.grant());
        const std::uint32_t ranks_a_search = policy.spread == cluster::Spread::batch ? 1 : job.size();
        results::BatchOutput output(*puzzle_, *batch_, settings_, request_, {search_.memory(job), ranks_a_search});
        results::BatchTracker& tracker = output.tracker();
        warn_of_forwarded_output(job.launch(), output_.path, progress);
        if (const std::string warning = puzzle_->warning(*batch_); !warning.empty()) progress.warn(warning);
        if (tracker.recovered() > 0) progress.say("resuming with " + show_finished(tracker.done(), tracker.total()));
        if (output_.wall_time) tables_at_start_ = cached_tables();

        const bool shares_terminal = !output.can_resume() && ::isatty(STDOUT_FILENO) != 0;
        std::uint64_t printed = 0;
        cluster::WorkDistribution distribution(batch_, tracker, job.size(), policy);
        const cluster::JobOutcome outcome = parallel.coordinate(distribution, [&] {
            if (shares_terminal && std::exchange(printed, tracker.done()) != tracker.done()) progress.clear();
            output.flush();
            if (has_progressed(tracker)) note_progress();
            progress.update(tracker);
        });

        const SolveSummary summary(request_, progress);
        if (outcome.fault) {
            // The fault has been printed. It may be the output's own, so a second one here is not.
            cluster::fault_of([&] { output.write_finished(); });
            return summary.failed();
        }
        const results::RunSummary run = output.close();
        stats.write(results::totals_of(run), outcome);
        shard_stats.write(results::totals_of(run), outcome);
        if (run.end == results::RunEnd::stopped) return summary.stopped(run, has_progressed(tracker));
        if (run.end == results::RunEnd::selection_complete)
            return summary.selection_complete(run, tracker.progressed());
        return summary.complete(run, parallel.effort(outcome),
                                settings_.max_cost ? std::nullopt : std::optional(puzzle_->default_max_cost()));
    }

    /// Whether the next run would start further on than this one did. A wall time may have sufficed only for a table.
    bool has_progressed(const results::BatchTracker& tracker) const {
        return tracker.progressed() || (is_past_wall_time() && cached_tables() != tables_at_start_);
    }

    std::set<std::string> cached_tables() const {
        std::set<std::string> files;
        for (const CachedTable& table : list_tables(settings_.cache.folder)) files.insert(table.file);
        return files;
    }

    std::string shard_name() const {
        return request_.shard ? fmt::format("{}/{}", request_.shard->number, request_.shard->count) : "";
    }

    cluster::NamedWork named_work() const {
        std::vector<std::string> files = results::named_inputs(files_);
        for (const std::string& file : output_.files()) files.push_back(file);
        return {files, request_.only ? serialize(*request_.only) : "", shard_name()};
    }

    /// The tasks of an array may all name one --stats, so each also has a copy of its own.
    std::string shard_stats_path() const {
        if (!request_.shard || results::is_stream(output_.stats_path)) return "";
        return results::shard_path(output_.stats_path, request_.shard->number, request_.shard->count);
    }

    std::unique_ptr<Puzzle> puzzle_;
    std::vector<std::string> files_;
    OutputOptions output_;
    SearchOptions search_;
    results::OutputRequest request_;
    cluster::Spread spread_ = cluster::Spread::automatic;

    std::shared_ptr<Batch> batch_ = std::make_shared<Batch>();  // empty on the other ranks
    Settings settings_;
    std::set<std::string> tables_at_start_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace psearch::cli
