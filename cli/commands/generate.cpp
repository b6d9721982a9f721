// psearch generate: random instances that depend on nothing but the seed and the options.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "command.hpp"
#include "launcher.hpp"
#include "psearch/cluster/file.hpp"
#include "psearch/domain/random.hpp"
#include "psearch/solver/solver.hpp"
#include "search_options.hpp"

namespace psearch::cli {
namespace {

constexpr std::uint64_t most_instances = 1'000'000'000;
constexpr int most_scramble = 1'000'000;

struct CostRange {
    Cost least = 0;
    Cost most = infinite;
};

CostRange parse_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto cost = [](std::string_view part, Cost open_end) {
        return part.empty() ? open_end : parse_integer(part, 0, infinite - 1);
    };
    try {
        const CostRange range{cost(text.substr(0, dots), 0),
                              cost(dots == std::string_view::npos ? text : text.substr(dots + 2), infinite)};
        if (!text.empty() && range.least <= range.most) return range;
    } catch (const UsageError&) {  // the message below shows the whole form
    }
    throw UsageError(
        fmt::format("expected a range such as 10..20, 30.. or 15, with the lesser cost first, not '{}'", text));
}

/// Judges candidates in order, and by their optimal costs alone, so that no choice of effort changes the outcome.
class Sieve {
  public:
    Sieve(CostRange range, std::uint64_t wanted, std::optional<std::uint64_t> tries)
        : range_(range), wanted_(wanted), tries_(tries) {}

    bool is_full() const { return kept_ == wanted_; }

    /// How many candidates to solve next: what the rest should take, as far as the past can tell.
    std::size_t appetite() const {
        const double likely = 1.1 * static_cast<double>(wanted_ - kept_) * static_cast<double>(tried_ + 1) /
                              static_cast<double>(kept_ + 1);
        const std::uint64_t most = std::clamp<std::uint64_t>(kept_ == 0 ? tried_ : 64 * tried_, 16, 1U << 20U);
        return static_cast<std::size_t>(std::min(likely, static_cast<double>(most)));
    }

    /// Throws UsageError once the range seems out of reach.
    bool keeps(const Result& result) {
        if (result.status == Status::out_of_range) throw std::runtime_error("a candidate's cost is out of range");
        if (!is_proved(result.status)) throw std::runtime_error("a candidate could not be solved within --memory");
        ++tried_;
        if (result.status == Status::solved && result.cost >= range_.least) {
            ++kept_;
            return true;
        }
        if (result.status == Status::solved) {
            ++cheaper_;
            seen_ = {std::min(seen_.least, result.cost), std::max(seen_.most, result.cost)};
        }
        if (tried_ / (kept_ + 1) >= tries_.value_or(usual_tries) || is_far_off()) give_up();
        return false;
    }

    std::string progress() const { return fmt::format("kept {} of {} candidates", kept_, tried_); }

  private:
    static constexpr std::uint64_t usual_tries = 100'000;

    /// Hard candidates take long, so a range above all of a first sample by more than its spread is not waited for.
    bool is_far_off() const {
        return !tries_ && kept_ == 0 && cheaper_ == 1000 && range_.least - seen_.most > seen_.most - seen_.least;
    }

    [[noreturn]] void give_up() const {
        std::string misses;
        if (cheaper_ > 0) misses += fmt::format("; {} cost {} to {}", cheaper_, seen_.least, seen_.most);
        if (const std::uint64_t rest = tried_ - kept_ - cheaper_; rest > 0) {
            misses += fmt::format("; {} had no solution{}", rest,
                                  range_.most == infinite ? "" : fmt::format(" within {}", range_.most));
        }
        throw UsageError(
            fmt::format("--cost: gave up ({}{}); change the range, steer with --scramble or the "
                        "domain's options, or raise --tries",
                        progress(), misses));
    }

    CostRange range_;
    std::uint64_t wanted_;
    std::optional<std::uint64_t> tries_;
    std::uint64_t tried_ = 0;
    std::uint64_t kept_ = 0;
    std::uint64_t cheaper_ = 0;
    CostRange seen_{infinite, 0};  // among the cheaper
};

class Generate : public Command {
  public:
    void declare(Arguments& arguments) override {
        arguments.domain(puzzle_);
        arguments.number<std::uint64_t>("--count", count_, 0, most_instances, "How many instances (default: 1)");
        arguments.number<std::uint64_t>("--seed", seed_, 0, std::numeric_limits<std::uint64_t>::max(),
                                        "The same seed gives the same instances (default: 1)");
        arguments.number("--scramble", scramble_, 0, most_scramble,
                         "Walk this many moves from the goal (default: any random instance)");
        arguments.option(
            "--cost", "A..B", [this](auto& text) { range_ = parse_range(text); },
            "Keep only those whose optimal cost lies in this range");
        arguments.number<std::uint64_t>("--tries", tries_, 1, most_instances,
                                        "Give up on --cost below one match in this many (default: 100000)");
        arguments.option("-o,--output", "FILE", output_,
                         "Write to FILE, which appears whole or not at all (default: stdout)");
        search_.declare_resources(arguments);
        arguments.example("psearch generate triangle --count 1000 --seed 7 --scramble 20 > boards.txt");
        arguments.example("psearch generate unlock --count 100 --pieces 4 --cost 10..20");
    }

    Exit run(cluster::Job& job) override {
        if (count_ == 0 && puzzle_->heading(0).empty()) {
            throw UsageError("--count: this domain's input has no way to say that there are 0 instances");
        }
        cluster::OutputFile out(output_);
        Progress progress(search_.quiet());
        warn_of_forwarded_output(job.launch(), output_, progress);
        Random random(seed_);
        const Strings sifted = range_ ? sift(random, search_.settings(job)) : Strings();

        std::string text = puzzle_->heading(count_);
        for (std::uint64_t i = 0; i < count_; ++i) {
            text += range_ ? puzzle_->write(sifted[i]) : puzzle_->write(puzzle_->generate(random, scramble_));
            if (text.size() < 1U << 16U) continue;
            out.write(text);
            text.clear();
        }
        out.write(text);
        out.commit();
        return Exit::done;
    }

  private:
    /// All are found before any is printed, so that giving up leaves no half of a file.
    Strings sift(Random& random, Settings settings) const {
        using Clock = std::chrono::steady_clock;
        settings.max_cost = range_->most;
        settings.moves = false;
        Strings kept;
        for (Sieve sieve(*range_, count_, tries_); !sieve.is_full();) {
            const Clock::time_point start = Clock::now();
            Batch candidates;
            for (std::size_t left = sieve.appetite(); left > 0; --left) {
                candidates.instances.add(puzzle_->generate(random, scramble_));
                candidates.ids.add("");
            }
            const Results results = solve(*puzzle_, candidates, settings);
            for (std::size_t i = 0; i < results.size() && !sieve.is_full(); ++i) {
                if (sieve.keeps(results.list[i])) kept.add(candidates.instances[i]);
            }
            if (!search_.quiet() && Clock::now() - start > std::chrono::seconds(2))
                fmt::print(stderr, "psearch: {}\n", sieve.progress());
        }
        return kept;
    }

    std::unique_ptr<Puzzle> puzzle_;
    std::uint64_t count_ = 1;
    std::uint64_t seed_ = 1;
    std::optional<int> scramble_;
    std::optional<CostRange> range_;
    std::optional<std::uint64_t> tries_;
    std::string output_;
    SearchOptions search_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace psearch::cli
