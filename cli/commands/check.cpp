// psearch check: tests a domain's own consistency.
#include <fmt/format.h>

#include "command.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/generation/generate.hpp"

namespace psearch::cli {
namespace {

class CheckCommand final : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.positional("FILE", file_, "Small instances; without it, the domain makes its own", Need::optional);
        arguments.number("--seed", seed_, std::uint64_t{0}, UINT64_MAX, "For the instances that the domain makes");
        arguments.example("psearch check ./libpancake.so --size 7");
        arguments.example("psearch check ./libyard.so yards.txt");
    }

    Exit run(cluster::Job& /*job*/) override {
        const Batch batch =
            file_.empty() ? results::generate_check_cases(*puzzle_, seed_) : results::read_batch(*puzzle_, {file_});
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

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace psearch::cli
