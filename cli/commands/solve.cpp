// `psearch solve`: read and check, deal out, search, put in order, write.
#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "batch_output.hpp"
#include "command.hpp"
#include "input.hpp"
#include "joint_run.hpp"
#include "launcher.hpp"
#include "psearch/cluster/dealer.hpp"
#include "psearch/heuristics/tables/cache.hpp"
#include "signals.hpp"
#include "values.hpp"

namespace psearch::cli {
namespace {

using cluster::Spread;

struct Shard {
    std::uint32_t number = 0;
    std::uint32_t count = 1;
};

Shard parse_shard(const std::string& text) {
    constexpr std::uint32_t most_shards = 100'000'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw UsageError("expected I/N, such as 0/8, not '" + text + "'");
    const auto count = parse_integer<std::uint32_t>(text.substr(slash + 1), 1, most_shards);
    return {parse_integer<std::uint32_t>(text.substr(0, slash), 0, count - 1), count};
}

class Solve final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positionals("FILE", files_, "The instances; none, or -, is stdin");
        output_.declare(arguments, "Appears whole or not at all; the same command resumes an unfinished run");
        arguments.flag("--moves", moves_, "In text, the moves follow the cost");
        arguments.flag("--restart", restart_, "Solve again, and discard what an earlier run left for this --output");
        arguments.option(
            "--only", "LIST", [this](auto& text) { only_ = parse_indices(text); },
            "Just these indices, as in 17,40-50; may be a part of the run that --output has");
        arguments.option(
            "--shard", "I/N", [this](auto& text) { shard_ = parse_shard(text); },
            "Part I of N, from 0, for job arrays; 'psearch results' joins them");
        arguments.option(
            "--spread", "auto|batch|search",
            [this](auto& text) { spread_ = static_cast<Spread>(parse_choice(text, cluster::spread_names)); },
            "Ranks take whole instances (batch), or all work on each (search)");
        search_.declare(arguments);
        arguments.example("psearch solve triangle boards.txt --moves");
        arguments.example("psearch solve tiles --goal blank-first korf100.txt --format json");
        arguments.example("mpirun -n 8 psearch solve unlock pieces.txt -o answers.txt --wall-time 4h");
    }

    Exit run(cluster::Job& job) override {
        if (!shard_) job.require_connection();
        separate_tasks_with_own_shards(job, shard_name());
        const std::uint64_t instances = read(job);
        const bool has_journal = !cluster::is_stream(output_.path);
        settings_ = search_.settings(job, instances, has_journal ? BatchOutput::bytes_for_ids(*batch_) : 0);
        settings_.moves = moves_ || output_.json;
        JointRun joint(job, *puzzle_, settings_, search_, {}, assignment());
        if (job.rank() == 0) return lead(job, joint);
        joint.follow();
        return Exit::done;
    }

  private:
    /// Rank 0 reads the batch, and every rank learns its size.
    std::uint64_t read(cluster::Job& job) {
        std::jthread discarder;
        if (job.rank() == 0) {
            output_.start(files_);
            const NothingToSave reading;
            *batch_ = read_batch(*puzzle_, files_, search_.room_for_input());
            if (only_) check_indices(*only_, batch_->size());
        } else if (reads_stdin(files_)) {
            discarder = discard_stdin();
        }
        return std::stoull(job.meet(std::to_string(batch_->size())).front());
    }

    std::string shard_name() const { return shard_ ? fmt::format("{}/{}", shard_->number, shard_->count) : ""; }

    Assignment assignment() const {
        std::vector<std::string> files = named_inputs(files_);
        for (const std::string& file : output_.files()) files.push_back(file);
        return {files, only_ ? serialize(*only_) : "", shard_name()};
    }

    cluster::Store::Request request(const cluster::Job& job) const {
        const Shard shard = shard_.value_or(Shard{});
        const cluster::Identity identity{.domain = spell(*puzzle_),
                                         .build = puzzle_->build,
                                         .max_cost = settings_.max_cost.value_or(puzzle_->default_max_cost()),
                                         .instances = batch_->size(),
                                         .selection = only_.value_or(cluster::merged({{0, batch_->size()}})),
                                         .shards = shard.count};
        const cluster::Attempt attempt{
            .time_limit = settings_.time_limit,
            .memory = search_.memory(job),
            .ranks = spread() == Spread::batch ? 1U : job.size(),
            .method = fmt::format("{} {}", name_of(settings_.algorithm), settings_.heuristic),
            .moves = settings_.moves,
            .json = output_.json};
        return {output_.path, shard_.has_value(),
                restart_,     cluster::Heading{identity, shard.number, puzzle_->description().heuristics, {}},
                attempt,      is_requeued()};
    }

    static bool is_requeued() { return cluster::environment_number("SLURM_RESTART_COUNT").value_or(0) > 0; }

    std::string same_command() const { return restart_ ? "the same command without --restart" : "the same command"; }

    /// The tasks of an array may all name one --stats, so each also has a copy of its own.
    std::string shard_stats_path() const {
        if (!shard_ || cluster::is_stream(output_.stats_path)) return "";
        return cluster::shard_path(output_.stats_path, shard_->number, shard_->count);
    }

    /// Branch and bound stays within a rank, so other ranks could not help a straggler.
    Spread spread() const {
        return spread_ == Spread::automatic && settings_.algorithm == Algorithm::dfbnb ? Spread::batch : spread_;
    }

    /// Joining pays only while half the cores are idle, however many ranks share them. And since the stragglers then
    /// take turns, several with a time limit would make the run that many times longer.
    std::uint64_t most_stragglers(const cluster::Job& job) const {
        const double cores = job.size() * std::min<double>(job.grant().cores, settings_.threads);
        return std::isfinite(settings_.time_limit) ? 1 : std::max<std::uint64_t>(1, std::llround(cores) / 2);
    }

    std::set<std::string> cached_tables() const {
        std::set<std::string> files;
        for (const CachedTable& table : list_tables(settings_.cache.folder)) files.insert(table.file);
        return files;
    }

    Exit lead(cluster::Job& job, JointRun& joint) {
        Progress& progress = joint.progress();
        if (restart_ && is_requeued()) progress.warn("this job was requeued, so --restart is ignored");
        StatsFile stats(output_.stats_path);
        StatsFile shard_stats(shard_stats_path());
        BatchOutput output(*batch_, request(job), {output_.json, moves_});
        output.open();
        warn_of_forwarded_output(job.launch(), output_.path, progress);
        cluster::Ledger& ledger = output.ledger();
        if (const std::string warning = puzzle_->warning(*batch_); !warning.empty()) progress.warn(warning);
        if (ledger.recovered() > 0) progress.say(fmt::format("resuming with {}", finished(ledger)));
        const auto tables_before = output_.wall_time ? cached_tables() : std::set<std::string>{};
        const auto has_progressed = [&] {
            return ledger.progressed() || (is_past_wall_time() && cached_tables() != tables_before);
        };

        const bool shares_terminal = !output.can_resume() && ::isatty(STDOUT_FILENO) != 0;
        std::uint64_t shown = 0;
        cluster::Dealer dealer(batch_, ledger, job.size(), spread(), most_stragglers(job));
        const cluster::Outcome outcome = joint.lead(dealer, [&] {
            if (shares_terminal && std::exchange(shown, ledger.done()) != ledger.done()) progress.clear();
            output.flush();
            if (has_progressed()) note_progress();
            progress.update(ledger);
        });
        if (outcome.fault) return fail(output, progress);

        const bool is_complete = ledger.done() == ledger.total();
        if (!is_complete) output.write_finished();
        if (is_complete && !output.commit()) {
            progress.warn(
                fmt::format("{0} is left as it was, because all its answers are proved and this run's are not; "
                            "'psearch results {0}' prints this run's",
                            output_.path));
        }
        stats.write(counts(output), outcome);
        shard_stats.write(counts(output), outcome);
        if (is_complete) return conclude(output, joint.effort(outcome), progress);
        if (ledger.left() == 0) return conclude_part(ledger, progress);
        if (is_past_wall_time() && !has_progressed()) {
            progress.warn(
                fmt::format("--wall-time ran out with {} and no progress saved, so the same command would get no "
                            "further. Raise it, "
                            "build the tables first with 'psearch tables build', or use --algorithm ida, which resumes",
                            finished(ledger)));
            return Exit::failed;
        }
        output.tally().show_bounds(progress);
        progress.warn(fmt::format("stopped by {} with {}; {}", stop_cause(), finished(ledger),
                                  output.can_resume() ? same_command() + " goes on from there"
                                                      : "with -o FILE, a stopped run can be resumed"));
        return Exit::stopped;
    }

    /// The fault has been reported. It may be the output's own, so a second one is not.
    Exit fail(BatchOutput& output, Progress& progress) const {
        cluster::Fault::in([&] { output.write_finished(); });
        if (output.can_resume())
            progress.warn("finished results are kept, and " + same_command() + " goes on from there");
        return Exit::failed;
    }

    /// The instances of --only are done, but others of their run are pending. Without progress that is a failure, so
    /// that a job which requeues itself on status 75 comes to an end.
    Exit conclude_part(const cluster::Ledger& ledger, Progress& progress) const {
        progress.warn(
            fmt::format("nothing {}to do within --only, with {} in all; the same command without --only does the rest, "
                        "and 'psearch results {}' prints what there is",
                        ledger.progressed() ? "more " : "", finished(ledger), output_.path));
        return ledger.progressed() ? Exit::stopped : Exit::failed;
    }

    Exit conclude(const BatchOutput& output, const std::string& effort, Progress& progress) const {
        const Tally& tally = output.tally();
        if (output.was_finished()) {
            progress.say(
                fmt::format("{} is finished already, with {}; --restart solves it again", output_.path, tally.show()));
            return Exit::done;
        }
        tally.show_bounds(progress);
        progress.say(fmt::format("{} in {}", tally.show(), effort));
        if (tally[Status::over_limit] > 0 && !settings_.max_cost) {
            progress.say(fmt::format("'too difficult' is beyond the default limit of {}; --max-cost none settles them",
                                     puzzle_->default_max_cost()));
        }
        if (shard_ && output.can_resume())
            progress.say(fmt::format("'psearch results {}' joins the shards", output_.path));
        if (tally.limited() > 0 && output.can_resume())
            progress.say(fmt::format("with a higher --time-limit or --memory, {}{} tries again only what ran out",
                                     same_command(), only_ ? ", if its --only includes them," : ""));
        return tally.is_all_proved() ? Exit::done : Exit::limited;
    }

    static std::string finished(const cluster::Ledger& ledger) {
        return fmt::format("{} of {} finished", ledger.done(), show_count(ledger.total(), "instance"));
    }

    /// What has finished behind an unfinished instance has no status yet, so a stopped run has only the count.
    static Counts counts(const BatchOutput& output) {
        const cluster::Ledger& ledger = output.ledger();
        const std::vector<std::uint64_t>& by_status = output.tally().counts();
        const std::uint64_t earlier = output.was_finished() ? std::reduce(by_status.begin(), by_status.end()) : 0;
        Counts counts{{"instances", earlier + ledger.total()},
                      {"finished", earlier + ledger.done()},
                      {"resumed", earlier + ledger.recovered()}};
        for (std::size_t i = 0; ledger.done() == ledger.total() && i < by_status.size(); ++i) {
            if (static_cast<Status>(i) != Status::pending) counts.emplace_back(status_names[i], by_status[i]);
        }
        return counts;
    }

    std::unique_ptr<Puzzle> puzzle_;
    std::vector<std::string> files_;
    OutputOptions output_;
    SearchOptions search_;
    bool moves_ = false;
    bool restart_ = false;
    std::optional<cluster::Ranges> only_;
    std::optional<Shard> shard_;
    Spread spread_ = Spread::automatic;

    std::shared_ptr<Batch> batch_ = std::make_shared<Batch>();
    Settings settings_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace psearch::cli
