// `psearch results`: what a run has finished so far, from its journal or those of its shards.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "command.hpp"
#include "input.hpp"
#include "progress.hpp"
#include "psearch/cluster/store.hpp"
#include "result_writer.hpp"
#include "values.hpp"

namespace psearch::cli {
namespace {

using cluster::History;

/// In the order of their shards. Throws UsageError unless all are of one run.
std::vector<History> read_parts(const std::string& output) {
    std::vector<std::string> paths = cluster::shard_paths(output);
    paths.push_back(cluster::journal_path(output));
    std::vector<History> parts;
    std::string first_path;
    for (const std::string& path : paths) {
        std::optional<History> part = cluster::read_journal(path);
        if (!part) continue;
        parts.push_back(std::move(*part));
        if (first_path.empty()) first_path = path;
        const std::string difference = parts.back().heading.identity.difference_from(parts.front().heading.identity);
        if (!difference.empty()) {
            throw UsageError(fmt::format("{} and {} are of different runs: the second has {}; remove the older one",
                                         first_path, path, difference));
        }
    }
    std::sort(parts.begin(), parts.end(), [](auto& a, auto& b) { return a.heading.shard < b.heading.shard; });
    return parts;
}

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

    Exit run(cluster::Job& /*job*/) override {
        std::vector<std::string> journals = cluster::shard_paths(run_);
        journals.push_back(cluster::journal_path(run_));
        refuse_overwriting(output_, journals);
        const std::vector<History> parts = read_parts(run_);
        cluster::OutputFile output(output_);
        Exit status = Exit::done;
        try {
            if (parts.empty()) copy_finished(output);
            if (!parts.empty()) status = join(parts, output);
        } catch (const cluster::Malformed&) {
            throw UsageError("the journal of " + run_ + " is damaged");
        }
        output.commit();
        return status;
    }

  private:
    void copy_finished(const cluster::OutputFile& output) const {
        constexpr std::size_t piece = 1 << 20;
        if (!std::filesystem::is_regular_file(run_)) {
            throw UsageError(fmt::format("there is no {}, and no journal or shard of a run that writes it", run_));
        }
        const cluster::File file = open_input(run_);
        if (json_ && file.size() > 0 && *json_ != (file.read(0, 1) == "{")) {
            throw UsageError(fmt::format("{} is finished, and so can be printed only in the format that it has", run_));
        }
        for (std::uint64_t offset = 0; offset < file.size(); offset += piece) output.write(file.read(offset, piece));
    }

    Style style_of(const History& part) const {
        const cluster::Attempt asked = part.attempts.empty() ? cluster::Attempt{} : part.attempts.back();
        return {json_.value_or(asked.json), moves_ || (asked.moves && !asked.json)};
    }

    Exit join(const std::vector<History>& parts, const cluster::OutputFile& output) const {
        ResultWriter writer(output, style_of(parts.front()), parts.front().heading.heuristics);
        Tally tally;
        cluster::Heading heading{parts.front().heading.identity, 0, {}, {}};
        for (auto part = parts.begin(); heading.shard < heading.identity.shards; ++heading.shard) {
            const auto is_here = [&] { return part != parts.end() && part->heading.shard == heading.shard; };
            const Strings& ids = (is_here() ? part->heading : heading).ids;
            std::size_t place = 0;
            cluster::Ledger ledger(heading.indices(), [&](const Result& result, std::string_view moves) {
                tally.add(result.status);
                writer.write(result, moves, place < ids.size() ? ids[place++] : "");
            });
            for (; is_here(); ++part) ledger.recover(*part, std::nullopt);
            ledger.close();
        }
        writer.flush();
        Progress(quiet_).say(tally.show());
        return tally[Status::pending] > 0 ? Exit::stopped : tally.limited() > 0 ? Exit::limited : Exit::done;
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
