// `psearch results`: what a run has finished so far, from its journal or those of its shards.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "command.hpp"
#include "input.hpp"
#include "launcher.hpp"
#include "psearch/cluster/finished_output.hpp"
#include "psearch/cluster/store.hpp"
#include "result_writer.hpp"
#include "tally.hpp"
#include "values.hpp"

namespace psearch::cli {
namespace {

using cluster::History;

struct Part {
    std::string path;
    std::uint32_t shard = 0;
};

void require_one_run(const Part& first, const cluster::Identity& identity, const Part& other,
                     const cluster::Heading& heading) {
    const std::string difference = heading.identity.difference_from(identity);
    if (difference.empty()) return;
    throw UsageError(fmt::format("{} and {} are of different runs: the second has {}; remove the older one", first.path,
                                 other.path, difference));
}

/// In the order of their shards. None stays open, as there may be more than a process can hold. Throws UsageError
/// unless all are of one run.
std::vector<Part> find_parts(const std::vector<std::string>& paths) {
    std::vector<Part> parts;
    cluster::Identity identity;
    for (const std::string& path : paths) {
        const std::optional<cluster::Heading> heading = cluster::read_heading(path);
        if (!heading) continue;
        if (parts.empty()) identity = heading->identity;
        parts.push_back({path, heading->shard});
        require_one_run(parts.front(), identity, parts.back(), *heading);
    }
    std::sort(parts.begin(), parts.end(), [](auto& a, auto& b) { return a.shard < b.shard; });
    return parts;
}

/// What the journals of one run came to.
struct Joined {
    cluster::Identity identity;
    Style style;
    Tally tally;
    bool has_wanted_moves = false;

    Exit status() const {
        return tally[Status::pending] > 0 ? Exit::stopped : tally.is_all_proved() ? Exit::done : Exit::limited;
    }
};

class ShowResults final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.positional("OUTPUT", run_, "What 'psearch solve' was given as -o");
        arguments.option("-o,--output", "FILE", output_, "Write them here instead of to stdout");
        arguments.option(
            "--format", "text|json", [this](auto& text) { json_ = parse_choice(text, format_names) == 1; },
            "Default: as the run was asked");
        arguments.flag("--moves", moves_, "In text, the moves follow the cost, where the run kept them");
        arguments.flag("-q,--quiet", quiet_, "No summary");
        arguments.example("psearch results answers.txt | grep -c pending");
        arguments.example("psearch results answers.txt -o answers.txt    # joins the shards of a job array");
    }

    Exit run(cluster::Job& job) override {
        const std::vector<std::string> journals = cluster::journal_paths(run_);
        if (!journals.empty()) refuse_overwriting(output_, journals);
        const std::vector<Part> parts = find_parts(journals);
        cluster::OutputFile output(output_);
        Progress progress(quiet_);
        warn_of_forwarded_output(job.launch(), output_, progress);
        std::optional<Joined> joined;
        try {
            const std::optional<History> first =
                parts.empty() ? std::nullopt : cluster::read_journal(parts.front().path);
            if (!first) copy_finished(output);
            if (first) joined = join(parts, *first, output);
        } catch (const Malformed&) {
            throw UsageError("the journal of " + run_ + " is damaged");
        }
        if (joined && !cluster::is_stream(output_) && cluster::is_same_output(output_, run_)) {
            replace_output_of_run(*joined, output, progress);
        } else {
            output.commit();
        }
        return joined ? joined->status() : Exit::done;
    }

  private:
    void replace_output_of_run(const Joined& joined, cluster::OutputFile& output, Progress& progress) const {
        if (joined.status() == Exit::stopped)
            return progress.warn(run_ + " is left as it was, because some results are pending");
        const auto earlier = cluster::FinishedOutput::read(run_);
        if (joined.status() == Exit::limited && earlier && earlier->is_of_same_batch(joined.identity)) {
            return progress.warn(
                run_ + " is left as it was, because all its answers are proved; remove it to have it replaced");
        }
        output.commit();
        if (joined.status() == Exit::limited) return cluster::FinishedOutput::forget(run_);
        const bool has_moves = (joined.style.json || joined.style.moves) && joined.has_wanted_moves;
        cluster::FinishedOutput{joined.identity, joined.style.json, has_moves, joined.tally.counts()}.write(run_);
    }

    void copy_finished(const cluster::OutputFile& output) const {
        constexpr std::size_t piece = 1 << 20;
        if (!std::filesystem::is_regular_file(run_)) {
            throw UsageError(fmt::format("there is no {}, and no journal or shard of a run that writes it", run_));
        }
        const File file = open_input(run_);
        if (file.size() > 0 && cluster::looks_like_journal(run_)) {
            const std::size_t end = run_.ends_with(".journal") ? run_.rfind('.') : run_.rfind(".shard-");
            throw UsageError(fmt::format("{} is a journal; name the output of its run, as in 'psearch results {}'",
                                         run_, end == std::string::npos ? "OUTPUT" : run_.substr(0, end)));
        }
        if (json_ && file.size() > 0 && *json_ != (file.read(0, 1) == "{")) {
            throw UsageError(fmt::format("{} is finished, and so can be printed only in the format that it has", run_));
        }
        for (std::uint64_t offset = 0; offset < file.size(); offset += piece) output.write(file.read(offset, piece));
    }

    Style style_of(const History& part) const {
        const cluster::Attempt asked = part.attempts.empty() ? cluster::Attempt{} : part.attempts.back();
        return {json_.value_or(asked.json), moves_ || (asked.moves && !asked.json)};
    }

    Joined join(const std::vector<Part>& parts, const History& first, const cluster::OutputFile& output) const {
        const Style style = style_of(first);
        ResultWriter writer(output, style, first.heading.heuristics);
        Tally tally;
        std::uint64_t without_moves = 0;
        std::string unlike;  // a part that was asked for another style
        cluster::Heading heading{first.heading.identity, 0, {}, {}};
        for (auto part = parts.begin(); heading.shard < heading.identity.shards; ++heading.shard) {
            Strings ids;
            std::size_t place = 0;
            cluster::Ledger ledger(heading.indices(), [&](const Result& result, std::string_view moves) {
                tally.add(result);
                if (result.status == Status::solved && result.cost > 0 && moves.empty()) ++without_moves;
                writer.write(result, moves, place < ids.size() ? ids[place++] : "");
            });
            for (; part != parts.end() && part->shard == heading.shard; ++part) {
                std::optional<History> history = part == parts.begin() ? first : cluster::read_journal(part->path);
                if (!history) continue;
                require_one_run(parts.front(), heading.identity, *part, history->heading);  // it may have restarted
                const Style own = style_of(*history);
                if (own.json != style.json || own.moves != style.moves) unlike = part->path;
                ledger.recover(*history, std::nullopt);
                ids = std::move(history->heading.ids);
            }
            ledger.release_all();
        }
        writer.flush();

        Progress progress(quiet_);
        if (!unlike.empty()) {
            progress.warn(fmt::format("{} was run with another --format or --moves than {}, whose style is used",
                                      unlike, parts.front().path));
        }
        if ((style.json || style.moves) && without_moves > 0) {
            progress.warn(fmt::format("no moves were kept for {}; 'psearch solve' with --moves finds them",
                                      show_count(without_moves, "result")));
        }
        tally.show_bounds(progress);
        progress.say(tally.show());
        return {heading.identity, style, tally, !(style.json || style.moves) || without_moves == 0};
    }

    std::string run_;
    std::string output_;
    std::optional<bool> json_;
    bool moves_ = false;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> results_command() { return std::make_unique<ShowResults>(); }

}  // namespace psearch::cli
