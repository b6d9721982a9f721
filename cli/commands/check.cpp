// psearch check: tests a domain's own consistency.
#include <fmt/format.h>

#include "command.hpp"
#include "input.hpp"
#include "psearch/domain/random.hpp"

namespace psearch::cli {
namespace {

/// Small cases, where a plain search gets to the goal, and a few random ones: whichever the domain can make.
Batch make_cases(const Puzzle& puzzle, std::uint64_t seed) {
    Batch batch;
    Random random(seed);
    const auto add = [&](std::optional<int> moves) {
        try {
            batch.instances.add(puzzle.generate(random, moves));
            batch.ids.add("");
        } catch (const UsageError&) {  // it cannot make this kind
        }
    };
    for (const int moves : {0, 1, 2, 3, 4, 6, 8, 11, 14, 18}) add(moves);
    for (int i = batch.size() == 0 ? 12 : 3; i > 0; --i) add(std::nullopt);
    return batch;
}

class Check final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positional("FILE", file_, "Small instances; without it, the domain makes its own", Need::optional);
        arguments.number("--seed", seed_, std::uint64_t{0}, UINT64_MAX, "For the instances that the domain makes");
        arguments.example("psearch check ./libpancake.so --size 7");
        arguments.example("psearch check ./libyard.so yards.txt");
    }

    Exit run(cluster::Job& /*job*/) override {
        const Batch batch = file_.empty() ? make_cases(*puzzle_, seed_) : read_batch(*puzzle_, {file_});
        if (batch.size() == 0) {
            throw UsageError(
                "there is nothing to check " + puzzle_->description().name +
                " on: give a FILE of small instances, or give the domain `random`, or `goal` and `inverse`");
        }
        const CheckReport report = check(*puzzle_, batch);

        std::string text;
        for (const std::string& line : report.passed) text += fmt::format("ok     {}\n", line);
        for (const std::string& fault : report.faults) {
            text += fmt::format("FAULT  {}{}", fault, fault.ends_with('\n') ? "" : "\n");
        }
        fmt::print("{}", text);
        return report.faults.empty() ? Exit::done : Exit::failed;
    }

  private:
    std::unique_ptr<Puzzle> puzzle_;
    std::string file_;
    std::uint64_t seed_ = 1;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace psearch::cli
