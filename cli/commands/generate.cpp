// psearch generate: random instances that depend on nothing but the seed and the options.
#include <limits>

#include "command.hpp"
#include "options/search_options.hpp"
#include "psearch/results/generation/generate.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

constexpr std::uint64_t most_instances = 1'000'000'000;
constexpr int most_scramble = 1'000'000;

class GenerateCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.number<std::uint64_t>("--count", request_.count, 0, most_instances,
                                        "How many instances (default: 1)");
        arguments.number<std::uint64_t>("--seed", request_.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                                        "The same seed gives the same instances (default: 1)");
        arguments.number("--scramble", request_.scramble, 0, most_scramble,
                         "Walk this many moves from the goal (default: any random instance)");
        arguments.option(
            "--cost", "A..B", [this](auto& text) { request_.cost = parse_cost_range(text); },
            "Keep only those whose optimal cost lies in this range");
        arguments.number<std::uint64_t>("--tries", request_.tries, 1, most_instances,
                                        "Give up on --cost below one match in this many (default: 100000)");
        arguments.file("-o,--output", "FILE", output_,
                       "Write to FILE, which appears whole or not at all (default: stdout)");
        search_.declare_resources(arguments);
        arguments.example("psearch generate triangle --count 1000 --seed 7 --scramble 20 > boards.txt");
        arguments.example("psearch generate unlock --count 100 --pieces 4 --cost 10..20");
    }

    Exit run(cluster::Job& job) override {
        Progress progress(search_.quiet());
        warn_of_forwarded_output(job.launch(), output_, progress);
        results::generate_to_file(*puzzle_, request_, output_, request_.cost ? search_.settings(job) : Settings{});
        return Exit::done;
    }

  private:
    std::unique_ptr<Puzzle> puzzle_;
    results::GenerateRequest request_;
    std::string output_;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace psearch::cli
