// psearch show: one solution, step by step.
#include <sys/ioctl.h>
#include <unistd.h>

#include <limits>

#include "command.hpp"
#include "options/search_options.hpp"
#include "psearch/cluster/launch/system_values.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/files/output_file.hpp"
#include "psearch/results/pages/pages.hpp"
#include "psearch/results/pages/text_drawing.hpp"

namespace psearch::cli {
namespace {

std::string draw_for_stdout(const results::SolutionFrames& solution) {
    winsize window{};
    const bool is_terminal = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0;
    const bool coloured = is_terminal && cluster::environment("NO_COLOR").empty();
    return results::draw_as_text(solution, window.ws_col > 0 ? window.ws_col : 80, coloured);
}

class ShowCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positional("FILE", input_, "The instances; - is stdin");
        arguments.number<std::uint64_t>("--index", index_, 1, std::numeric_limits<std::int64_t>::max(),
                                        "Which instance (default: 1)");
        arguments.file("--results", "FILE", results_, "Draw the solution saved here, and search for none");
        arguments.file("-o,--output", "PAGE.html", output_, "Write a page that plays the solution");
        search_.declare(arguments);
        arguments.example("psearch show triangle boards.txt --index 3");
        arguments.example("psearch show unlock pieces.txt --results answers.json -o solution.html");
    }

    Exit run(cluster::Job& job) override {
        results::refuse_overwriting(output_, {input_, results_});
        const Batch batch = results::read_batch(*puzzle_, {input_});
        results::OutputFile out(output_);
        const results::SolutionFrames solution = draw(batch, job);
        out.write(output_.empty() ? draw_for_stdout(solution) : results::show_page(solution));
        out.commit();
        return is_proved(solution.status) ? Exit::done : Exit::limited;
    }

  private:
    results::SolutionFrames draw(const Batch& batch, const cluster::Job& job) const {
        const results::ShownInstance shown{input_ == "-" ? "stdin" : input_, index_};
        if (results_.empty()) return results::solve_and_draw(*puzzle_, batch, shown, search_.settings(job));
        results::ResultReader reader(results_);
        return results::draw_saved(*puzzle_, batch, shown, reader);
    }

    std::unique_ptr<Puzzle> puzzle_;
    std::string input_;
    std::string results_;
    std::string output_;
    std::uint64_t index_ = 1;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<ShowCommand>(); }

}  // namespace psearch::cli
