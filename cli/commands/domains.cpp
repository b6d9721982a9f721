// psearch domains: what each domain offers.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalog.hpp"
#include "command.hpp"
#include "psearch/results/files/output_file.hpp"

namespace psearch::cli {
namespace {

std::string describe(const Puzzle& puzzle) {
    const Description& about = puzzle.description();
    std::string text = about.name + (about.summary.empty() ? "" : ": ") + about.summary + "\n";
    const auto row = [&](std::string_view heading, const auto& content) {
        text += fmt::format("  {:12}{}\n", heading, content);
    };

    std::string_view heading = "options";
    for (const Option& option : puzzle.options().list()) {
        const std::string value = option.get();
        row(std::exchange(heading, ""),
            fmt::format("{:10} {}{}", option.name, option.help, value.empty() ? "" : " [" + value + "]"));
    }
    std::vector<std::string_view> algorithms{name_of(Algorithm::automatic)};
    for (const Algorithm algorithm : about.algorithms) algorithms.push_back(name_of(algorithm));
    row("algorithms", fmt::format("{}", fmt::join(algorithms, ", ")));
    row("heuristics", fmt::format("auto, {}", fmt::join(about.heuristics, ", ")));
    if (puzzle.default_max_cost() != infinite)
        row("cost limit", fmt::format("{} unless --max-cost is given", puzzle.default_max_cost()));
    heading = "has";
    for (const std::string& feature : about.features) row(std::exchange(heading, ""), feature);
    return text;
}

class DomainsCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_, Need::optional);
        arguments.example("psearch domains");
        arguments.example("psearch domains triangle --rows 7");
        arguments.example("psearch domains ./libpancake.so");
    }

    Exit run(cluster::Job& /*job*/) override {
        std::vector<std::string> entries;
        if (puzzle_) {
            entries.push_back(describe(*puzzle_));
        } else {
            for (const std::string& name : built_in_domains()) {
                const std::unique_ptr<Puzzle> puzzle = open_domain(name);
                puzzle->prepare();
                entries.push_back(describe(*puzzle));
            }
        }
        results::OutputFile("-").write(fmt::format("{}", fmt::join(entries, "\n")));
        return Exit::done;
    }

  private:
    std::unique_ptr<Puzzle> puzzle_;
};

}  // namespace

std::unique_ptr<Command> domains_command() { return std::make_unique<DomainsCommand>(); }

}  // namespace psearch::cli
