#include "psearch/results/generation/generate.hpp"

#include "psearch/base/clock.hpp"
#include "psearch/domain/random.hpp"
#include "psearch/results/files/output_file.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch::results {
namespace {

void add_without_id(Batch& batch, std::string_view instance) {
    batch.instances.add(instance);
    batch.ids.add("");
}

/// Solves rounds of random candidates until enough have a cost in the request's range.
Strings find_with_cost(const Puzzle& puzzle, const GenerateRequest& request, Random& random, Settings settings) {
    constexpr double seconds_worth_a_notice = 2;
    settings.max_cost = request.cost->most;
    settings.moves = false;
    Strings kept;
    for (CostFilter filter(*request.cost, request.count, request.tries); !filter.has_enough();) {
        const Clock::time_point start = Clock::now();
        Batch candidates;
        for (std::size_t left = filter.next_round_size(); left > 0; --left) {
            add_without_id(candidates, puzzle.generate(random, request.scramble));
        }
        const Results solved = solve(puzzle, candidates, settings);
        for (std::size_t i = 0; i < solved.size() && !filter.has_enough(); ++i) {
            if (filter.keeps(solved.list[i])) kept.add(candidates.instances[i]);
        }
        if (settings.notice && seconds_since(start) > seconds_worth_a_notice) settings.notice(filter.progress());
    }
    return kept;
}

/// With a cost range, all are found before any is visited, so that giving up leaves no half of an output.
void for_each_generated(const Puzzle& puzzle, const GenerateRequest& request, const Settings& settings, auto visit) {
    Random random(request.seed);
    if (request.cost) {
        const Strings kept = find_with_cost(puzzle, request, random, settings);
        for (std::size_t i = 0; i < kept.size(); ++i) visit(kept[i]);
    } else {
        for (std::uint64_t i = 0; i < request.count; ++i) visit(puzzle.generate(random, request.scramble));
    }
}

}  // namespace

Batch generate(const Puzzle& puzzle, const GenerateRequest& request, const Settings& settings) {
    Batch batch;
    for_each_generated(puzzle, request, settings, [&](std::string_view instance) { add_without_id(batch, instance); });
    return batch;
}

void generate_to_file(const Puzzle& puzzle, const GenerateRequest& request, const std::string& path,
                      const Settings& settings) {
    constexpr std::size_t piece = 1 << 16;
    if (request.count == 0 && puzzle.heading(0).empty()) {
        throw UsageError("--count: this domain's input has no way to say that there are 0 instances");
    }
    OutputFile output(path);
    std::string text = puzzle.heading(request.count);
    for_each_generated(puzzle, request, settings, [&](std::string_view instance) {
        text += puzzle.write(instance);
        if (text.size() < piece) return;
        output.write(text);
        text.clear();
    });
    output.write(text);
    output.commit();
}

Batch generate_check_cases(const Puzzle& puzzle, std::uint64_t seed) {
    Batch batch;
    Random random(seed);
    const auto add = [&](std::optional<int> moves) {
        try {
            add_without_id(batch, puzzle.generate(random, moves));
        } catch (const UsageError&) {  // it cannot make this kind
        }
    };
    for (const int moves : {0, 1, 2, 3, 4, 6, 8, 11, 14, 18}) add(moves);
    for (int i = batch.size() == 0 ? 12 : 3; i > 0; --i) add(std::nullopt);
    return batch;
}

}  // namespace psearch::results
