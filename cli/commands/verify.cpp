// psearch verify: checks saved results against their instances.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "command.hpp"
#include "options/search_options.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/files/output_file.hpp"
#include "psearch/results/verification/verify.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

constexpr std::array<std::string_view, 4> kind_names{"wrong", "missing", "doubled", "extra"};

std::string describe(const std::vector<results::Discrepancy>& discrepancies, const std::string& file) {
    std::string text;
    for (const auto& [kind, line, first, last, cause] : discrepancies) {
        text +=
            fmt::format("{}{}: {}: {}: {}\n", file, line == 0 ? "" : fmt::format(":{}", line),
                        first == last ? fmt::format("instance {}", first) : fmt::format("instances {}-{}", first, last),
                        kind_names.at(static_cast<int>(kind)), cause);
    }
    return text;
}

std::string summary_of(const results::Verification& found, bool optimal, bool is_text) {
    std::array<std::uint64_t, kind_names.size()> faults{};
    for (const results::Discrepancy& each : found.discrepancies)
        faults.at(static_cast<int>(each.kind)) += each.last - each.first + 1;
    const auto [wrong, missing, doubled, extra] = faults;

    std::string text = fmt::format("{}: {} wrong, {} missing, {} doubled, {} extra\n",
                                   show_count(found.instances, "instance"), wrong, missing, doubled, extra);
    const auto count = [&](std::uint64_t results, std::string_view words) {
        if (results > 0)
            text += fmt::format("{:>{}} {}\n", results, fmt::formatted_size("{}", found.instances) + 2, words);
    };
    count(found.replayed, "replayed: the moves reach the goal at the stated cost");
    if (!optimal) count(found.unproved, "with no moves to replay, and so not proved");
    count(found.confirmed, "confirmed by solving again");
    count(found.undecided, "not confirmed: solving again ran out of time, memory or range");
    count(found.unanswered, "with no answer: out of time, memory or range");
    if (!optimal && found.replayed + found.unproved > 0) {
        text += "A replay cannot prove a cost optimal, or that there is no solution; --optimal checks those too.\n";
    }
    if (is_text && missing + extra > 0) {
        text += "Text results go by their order, so one lost or added line shifts all that follow.\n";
    }
    return text;
}

class VerifyCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positionals("FILE", files_, "The files of instances, and last the results, as text or JSON",
                              Need::required);
        arguments.flag("--optimal", request_.optimal, "Also solve again, and compare the answers");
        arguments.option(
            "--only", "LIST", [this](auto& text) { request_.only = parse_indices(text); },
            "Just these indices, as in 17,40-50; text results must be of just these");
        search_.declare(arguments);
        arguments.example("psearch verify triangle boards.txt answers.txt");
        arguments.example("./other-solver < pieces.txt | psearch verify unlock pieces.txt - --optimal");
    }

    Exit run(cluster::Job& job) override {
        if (files_.size() < 2)
            throw UsageError("verify needs the instances and then the results (see psearch verify --help)");
        if (std::count(files_.begin(), files_.end(), "-") > 1) throw UsageError("only one file can be stdin");
        const Batch batch = results::read_batch(*puzzle_, {files_.begin(), files_.end() - 1}, search_.room_for_input());
        results::ResultReader reader(files_.back());
        const Settings settings =
            request_.optimal ? search_.settings(job, batch.size(), results::bytes_for_verifying(batch, request_))
                             : search_.settings(job);

        const results::Verification found = results::verify(*puzzle_, batch, reader, request_, settings);

        const results::OutputFile out("-");
        out.write(describe(found.discrepancies, reader.name()));
        if (!search_.quiet()) out.write(summary_of(found, request_.optimal, reader.is_text()));
        if (!found.discrepancies.empty()) return Exit::failed;
        return found.undecided + found.unanswered > 0 ? Exit::limited : Exit::done;
    }

  private:
    std::unique_ptr<Puzzle> puzzle_;
    std::vector<std::string> files_;
    results::VerifyRequest request_;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace psearch::cli
