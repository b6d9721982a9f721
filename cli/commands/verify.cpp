// psearch verify: holds saved results against their instances.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "command.hpp"
#include "input.hpp"
#include "review/audit.hpp"
#include "search_options.hpp"
#include "values.hpp"

namespace psearch::cli {
namespace {

constexpr std::array<std::string_view, 4> kind_names{"wrong", "missing", "doubled", "extra"};

std::string describe(const std::vector<Finding>& findings, const std::string& file) {
    std::string text;
    for (const auto& [kind, line, first, last, cause] : findings) {
        text +=
            fmt::format("{}{}: {}: {}: {}\n", file, line == 0 ? "" : fmt::format(":{}", line),
                        first == last ? fmt::format("instance {}", first) : fmt::format("instances {}-{}", first, last),
                        kind_names.at(static_cast<int>(kind)), cause);
    }
    return text;
}

class Verify : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positionals("FILE", files_, "The files of instances, and last the results, as text or JSON",
                              Need::required);
        arguments.flag("--optimal", optimal_, "Also solve again, and compare the answers");
        arguments.option(
            "--only", "LIST", [this](auto& text) { only_ = parse_indices(text); },
            "Just these indices, as in 17,40-50; text results must be of just these");
        search_.declare(arguments);
        arguments.example("psearch verify triangle boards.txt answers.txt");
        arguments.example("./other-solver < pieces.txt | psearch verify unlock pieces.txt - --optimal");
    }

    Exit run(cluster::Job& job) override {
        if (files_.size() < 2)
            throw UsageError("verify needs the instances and then the results (see psearch verify --help)");
        if (std::count(files_.begin(), files_.end(), "-") > 1) throw UsageError("only one file can be stdin");
        const Batch batch = read_batch(*puzzle_, {files_.begin(), files_.end() - 1}, search_.room_for_input());
        const File file = open_input(files_.back());
        ResultsReader reader(TextSource(file.descriptor(), file.name()));

        Audit audit(*puzzle_, batch, list_only(batch.size()), reader, search_.settings(job).threads);
        if (optimal_) audit.solve_again(search_.settings(job, batch.size()));

        const std::vector<Finding> findings = audit.findings();
        cluster::OutputFile out("-");
        out.write(describe(findings, file.name()));
        if (!search_.quiet())
            out.write(summary(only_.empty() ? batch.size() : count(only_), findings, audit.tally(), reader.is_text()));
        if (!findings.empty()) return Exit::failed;
        return audit.tally().undecided + audit.tally().unanswered > 0 ? Exit::limited : Exit::done;
    }

  private:
    std::vector<std::uint64_t> list_only(std::uint64_t instances) const {
        if (!only_.empty()) check_indices(only_, instances);
        std::vector<std::uint64_t> list;
        for (const cluster::Range& range : only_) {
            for (std::uint64_t index = range.begin; index < range.end; ++index) list.push_back(index);
        }
        return list;
    }

    std::string summary(std::size_t instances, const std::vector<Finding>& findings, const AuditCounts& tally,
                        bool is_text) const {
        std::array<std::uint64_t, kind_names.size()> faults{};
        for (const Finding& finding : findings)
            faults.at(static_cast<int>(finding.kind)) += finding.last - finding.first + 1;
        const auto [wrong, missing, doubled, extra] = faults;

        std::string text = fmt::format("{} instance{}: {} wrong, {} missing, {} doubled, {} extra\n", instances,
                                       instances == 1 ? "" : "s", wrong, missing, doubled, extra);
        const auto count = [&](std::uint64_t results, std::string_view words) {
            if (results > 0)
                text += fmt::format("{:>{}} {}\n", results, fmt::formatted_size("{}", instances) + 2, words);
        };
        count(tally.replayed, "replayed: the moves reach the goal at the stated cost");
        if (!optimal_) count(tally.unproved, "with no moves to replay, and so not proved");
        count(tally.confirmed, "confirmed by solving again");
        count(tally.undecided, "not confirmed: solving again ran out of time, memory or range");
        count(tally.unanswered, "with no answer: out of time, memory or range");
        if (!optimal_ && tally.replayed + tally.unproved > 0) {
            text += "A replay cannot prove a cost optimal, or that there is no solution; --optimal checks those too.\n";
        }
        if (is_text && missing + extra > 0) {
            text += "Text results go by their order, so one lost or added line shifts all that follow.\n";
        }
        return text;
    }

    std::unique_ptr<Puzzle> puzzle_;
    std::vector<std::string> files_;
    cluster::Ranges only_;
    bool optimal_ = false;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace psearch::cli
