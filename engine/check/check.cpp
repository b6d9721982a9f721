// `check` first tests a domain's members against each other and against a plain search. Only if they hold does it run
// the engine's algorithms, which rely on them.
#include "psearch/check/abstractions.hpp"
#include "psearch/check/states.hpp"
#include "psearch/domain/reader.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch {
namespace {

constexpr std::uint64_t most_relaxations = 50;

Settings small_search(Algorithm algorithm, std::string heuristic) {
    Settings settings;
    settings.algorithm = algorithm;
    settings.heuristic = std::move(heuristic);
    settings.max_cost = infinite;
    settings.memory = std::size_t{256} << 20U;
    settings.time_limit = 0.1;
    return settings;
}

std::string answer(Cost cost) { return cost == infinite ? "no solution" : fmt::format("cost {}", cost); }

class Checker {
  public:
    Checker(const Puzzle& puzzle, const Batch& batch)
        : puzzle_(puzzle),
          is_(puzzle.description()),
          batch_(batch),
          stage_(puzzle.stage(Memory::unlimited())),
          abstractions_(std::span(is_.heuristics).last(is_.table_levels), log_),
          answers_(batch.size()) {}

    CheckReport run() {
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            check_text(batch_.instances[i]);
            check_near(i, "");
        }
        for (std::size_t i = 0; i < batch_.size() && !log_.faulty(); ++i) check_relaxations(i);
        // Tables are left out: they have been tested above, and a large one takes minutes to build.
        const auto heuristics = std::span(is_.heuristics).first(is_.heuristics.size() - is_.table_levels);
        if (!log_.faulty()) {
            const Results results = compare(small_search(is_.preferred, heuristics.back()));
            for (std::size_t i = 0; i < results.size(); ++i) {
                if (!results.moves[i].empty()) check_near(i, results.moves[i]);
            }
        }
        for (const Algorithm algorithm : is_.algorithms) {
            const bool blind = !traits_of(algorithm).uses_heuristic;
            if (!log_.faulty()) compare(small_search(algorithm, blind ? heuristics.front() : heuristics.back()));
        }
        return log_.report();
    }

  private:
    /// What is known of an instance's optimal cost.
    struct Answer {
        Cost cost = infinite;
        bool exact = false;  // or else only no less than the optimum
        std::string source;
    };

    std::string text(std::size_t i) const { return puzzle_.write(batch_.instances[i]); }

    void check_text(std::string_view instance) {
        const std::string written = puzzle_.write(instance);
        const std::string file = puzzle_.heading(2) + written + written;
        std::string fault;
        try {
            Reader reader(file, "text");
            Batch again;
            puzzle_.read(reader, again);
            // `read` may normalise a family's instance, as long as the search starts from the same state.
            const std::string start(stage_->pose(instance).start);
            if (again.size() != 2 || stage_->pose(again.instances[1]).start != start)
                fault = "it becomes another instance";
        } catch (const UsageError& error) {
            fault = error.what();
        }
        log_.expect("read accepts what write gives", fault.empty(), [&] { return fault + "\n" + written; });
    }

    void check_near(std::size_t i, std::string_view moves) {
        const Problem& problem = stage_->pose(batch_.instances[i]);
        const Region region(problem, text(i), moves);
        check_states(region, log_);
        abstractions_.run(problem, region);
        if (moves.empty()) answers_[i] = {region.nodes().front().distance, region.closed(), "a plain search"};
    }

    Results compare(const Settings& settings) {
        constexpr std::string_view property = "all algorithms agree";
        const std::string method = fmt::format("{} with heuristic {}", name_of(settings.algorithm), settings.heuristic);
        Results results;
        try {
            results = solve(puzzle_, batch_, settings);
        } catch (const std::exception& error) {
            log_.expect(property, false, [&] { return fmt::format("{} fails: {}", method, error.what()); });
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            const Result& result = results.list[i];
            const bool proved = is_proved(result.status);
            const Cost cost = result.status == Status::unsolvable ? infinite : result.cost;  // or a lower bound
            Answer& known = answers_[i];
            const bool fits = cost == known.cost || (cost < known.cost && !(proved && known.exact));
            if (!proved && fits) continue;
            log_.expect(property, fits, [&] {
                return fmt::format("{} finds {}{}, but {} finds {}, for\n{}", method, answer(cost),
                                   proved ? "" : " or more", known.source, answer(known.cost), text(i));
            });
            if (!known.exact) known = {cost, true, method};
        }
        return results;
    }

    void check_relaxations(std::size_t i) {
        if (answers_[i].cost == infinite) return;
        std::uint64_t cursor = 0;
        for (std::uint64_t tried = 0; tried < most_relaxations; ++tried) {
            const std::optional<std::string> smaller = puzzle_.relaxation(batch_.instances[i], cursor);
            if (!smaller) return;
            Batch one;
            one.instances.add(*smaller);
            one.ids.add("");
            const Status status = solve(puzzle_, one, small_search(is_.preferred, "auto")).list[0].status;
            log_.expect("relaxations keep a solution", status != Status::unsolvable, [&] {
                return fmt::format("there is one for\n{}but none for its relaxation\n{}", text(i),
                                   puzzle_.write(*smaller));
            });
        }
    }

    const Puzzle& puzzle_;
    const Description& is_;
    const Batch& batch_;
    std::unique_ptr<Stage> stage_;
    PropertyLog log_;
    AbstractionCheck abstractions_;
    std::vector<Answer> answers_;
};

}  // namespace

CheckReport check(const Puzzle& puzzle, const Batch& batch) { return Checker(puzzle, batch).run(); }

}  // namespace psearch
