// psearch results: what a run has finished so far, from its journal or those of its shards.
#include <fmt/format.h>

#include "command.hpp"
#include "psearch/results/run/join.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

class ResultsCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.positional("OUTPUT", request_.run, "What 'psearch solve' was given as -o");
        arguments.file("-o,--output", "FILE", request_.output, "Write them here instead of to stdout");
        arguments.option(
            "--format", "text|json", [this](auto& text) { request_.json = parse_is_json(text); },
            "Default: as the run was asked");
        arguments.flag("--moves", request_.moves, "In text, the moves follow the cost, where the run kept them");
        arguments.flag("-q,--quiet", quiet_, "No summary");
        arguments.example("psearch results answers.txt | grep -c pending");
        arguments.example("psearch results answers.txt -o answers.txt    # joins the shards of a job array");
    }

    Exit run(cluster::Job& job) override {
        const results::JoinSummary joined = results::join_journals(request_);
        Progress progress(quiet_);
        warn_of_forwarded_output(job.launch(), request_.output, progress);
        if (joined.end == results::JoinEnd::copied) return Exit::done;

        explain(joined, progress);
        if (joined.counts[Status::pending] > 0) return Exit::stopped;
        return joined.counts.is_all_proved() ? Exit::done : Exit::limited;
    }

  private:
    void explain(const results::JoinSummary& joined, Progress& progress) const {
        if (!joined.journal_in_other_format.empty()) {
            progress.warn(fmt::format("{} was run with another --format or --moves than {}, whose style is used",
                                      joined.journal_in_other_format, joined.first_journal));
        }
        if (joined.lacking_moves > 0) {
            progress.warn(fmt::format("no moves were kept for {}; 'psearch solve' with --moves finds them",
                                      show_count(joined.lacking_moves, "result")));
        }
        tell_lower_bounds(joined.counts, progress);
        progress.say(show_statuses(joined.counts));
        if (joined.end == results::JoinEnd::still_pending) {
            progress.warn(request_.run + " is left as it was, because some results are pending");
        } else if (joined.end == results::JoinEnd::earlier_output_kept) {
            progress.warn(request_.run +
                          " is left as it was, because all its answers are proved; remove it to have it replaced");
        }
    }

    results::JoinRequest request_;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> results_command() { return std::make_unique<ResultsCommand>(); }

}  // namespace psearch::cli
