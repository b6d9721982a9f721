// psearch show: one solution, step by step.
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iterator>
#include <limits>
#include <sstream>

#include "command.hpp"
#include "input.hpp"
#include "psearch/solver/solver.hpp"
#include "review/audit.hpp"
#include "review/pages.hpp"
#include "search_options.hpp"

namespace psearch::cli {
namespace {

std::string draw_for_stdout(const Film& film) {
    winsize window{};
    const bool terminal = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0;
    const char* const no_colour = std::getenv("NO_COLOR");
    return draw_as_text(film, window.ws_col > 0 ? window.ws_col : 80,
                        terminal && (no_colour == nullptr || *no_colour == '\0'));
}

class Show : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positional("FILE", input_, "The instances; - is stdin");
        arguments.number<std::uint64_t>("--index", index_, 1, std::numeric_limits<std::int64_t>::max(),
                                        "Which instance (default: 1)");
        arguments.option("--results", "FILE", results_, "Draw the solution saved here, and search for none");
        arguments.option("-o,--output", "PAGE.html", output_, "Write a page that plays the solution");
        search_.declare(arguments);
        arguments.example("psearch show triangle boards.txt --index 3");
        arguments.example("psearch show unlock pieces.txt --results answers.json -o solution.html");
    }

    Exit run(cluster::Job& job) override {
        refuse_overwriting(output_, {input_, results_});
        const Batch batch = read_batch(*puzzle_, {input_});
        if (index_ > batch.size()) {
            throw UsageError(fmt::format("there is no instance {}: {} holds {}", index_, input_, batch.size()));
        }
        const std::string_view instance = batch.instances[index_ - 1];
        Player player(*puzzle_);
        player.draw(instance, "");  // a domain with no drawing is refused before the search
        cluster::OutputFile out(output_);

        const SavedResult result = results_.empty() ? search(instance, job) : look_up(instance, player);
        std::istringstream moves(result.moves);
        const Film film{title(batch.ids[index_ - 1]),
                        verdict(result),
                        {std::istream_iterator<std::string>(moves), {}},
                        player.draw(instance, result.moves)};
        out.write(output_.empty() ? draw_for_stdout(film) : show_page(film));
        out.commit();
        return is_proved(result.status) ? Exit::done : Exit::limited;
    }

  private:
    SavedResult search(std::string_view instance, const cluster::Job& job) const {
        Batch one;
        one.instances.add(instance);
        one.ids.add("");
        Settings settings = search_.settings(job);
        settings.max_cost = settings.max_cost.value_or(infinite);  // a contest's limit would leave nothing to draw
        const Results results = solve(*puzzle_, std::move(one), settings);

        SavedResult result;
        result.status = results.list[0].status;
        result.cost = results.list[0].cost;
        result.moves = results.moves[0];
        return result;
    }

    SavedResult look_up(std::string_view instance, Player& player) const {
        const File file = open_input(results_);
        ResultsReader reader(TextSource(file.descriptor(), file.name()));
        SavedResult result;
        do {
            if (!reader.next(result))
                throw UsageError(fmt::format("{} has no result for instance {}", file.name(), index_));
        } while (result.index != index_);

        const std::string place = fmt::format("{}:{}: instance {}", file.name(), result.line, index_);
        if (result.status != Status::solved) {
            result.moves.clear();
        } else if (!result.has_moves && result.cost > 0) {
            throw UsageError(place + ": the result has no moves; solve with --moves, or leave out --results");
        } else if (const std::string fault = fault_in_moves(player, instance, result); !fault.empty()) {
            throw std::runtime_error(place + ": " + fault);
        }
        return result;
    }

    std::string title(std::string_view id) const {
        return fmt::format("{}, instance {}{}", input_ == "-" ? "stdin" : input_, index_,
                           id.empty() ? "" : fmt::format(" (id {})", id));
    }

    std::string verdict(const SavedResult& result) const {
        const std::string_view source = results_.empty() ? "" : ", as saved";
        switch (result.status) {
            case Status::solved: return fmt::format("cost {}{}", result.cost, results_.empty() ? ", optimal" : source);
            case Status::unsolvable: return fmt::format("no solution{}", source);
            default: return fmt::format("{}{}", status_texts.at(static_cast<int>(result.status)), source);
        }
    }

    std::unique_ptr<Puzzle> puzzle_;
    std::string input_;
    std::string results_;
    std::string output_;
    std::uint64_t index_ = 1;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<Show>(); }

}  // namespace psearch::cli
