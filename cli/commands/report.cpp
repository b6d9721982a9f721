// psearch report: a batch's results as a page of charts.
#include "command.hpp"
#include "input.hpp"
#include "review/pages.hpp"

namespace psearch::cli {
namespace {

class Report : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.positional("RESULTS", results_, "As text, or as JSON, which also has the times");
        arguments.option("-o,--output", "PAGE.html", output_, "The page to write", Need::required);
        arguments.option("--stats", "FILE", stats_, "From solve --stats: adds the work by rank");
        arguments.example("psearch solve unlock pieces.txt --format json -o answers.json --stats stats.json");
        arguments.example("psearch report answers.json --stats stats.json -o report.html");
    }

    Exit run(cluster::Job& /*job*/) override {
        refuse_overwriting(output_, {results_, stats_});
        const File results = open_input(results_);
        const File stats = stats_.empty() ? File() : open_input(stats_);
        cluster::OutputFile page(output_);

        ResultsReader reader(TextSource(results.descriptor(), results.name()));
        page.write(report_page(results.name(), digest(reader),
                               stats ? std::optional(TextSource(stats.descriptor(), stats.name())) : std::nullopt));
        page.commit();
        return Exit::done;
    }

  private:
    std::string results_;
    std::string output_;
    std::string stats_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<Report>(); }

}  // namespace psearch::cli
