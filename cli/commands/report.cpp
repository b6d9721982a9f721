// psearch report: a batch's results as a page of charts.
#include "command.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/files/output_file.hpp"
#include "psearch/results/pages/pages.hpp"

namespace psearch::cli {
namespace {

class ReportCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.positional("RESULTS", results_, "As text, or as JSON, which also has the times");
        arguments.file("-o,--output", "PAGE.html", output_, "The page to write", Need::required);
        arguments.file("--stats", "FILE", stats_, "From solve --stats: adds the work by rank");
        arguments.example("psearch solve unlock pieces.txt --format json -o answers.json --stats stats.json");
        arguments.example("psearch report answers.json --stats stats.json -o report.html");
    }

    Exit run(cluster::Job& /*job*/) override {
        results::refuse_overwriting(output_, {results_, stats_});
        results::ResultReader reader(results_);
        std::vector<results::RankStatistics> ranks;
        if (!stats_.empty()) ranks = results::read_rank_statistics(stats_);
        results::OutputFile page(output_);
        page.write(results::report_page(reader, ranks));
        page.commit();
        return Exit::done;
    }

  private:
    std::string results_;
    std::string output_;
    std::string stats_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace psearch::cli
