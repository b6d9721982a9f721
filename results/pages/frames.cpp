#include "psearch/results/pages/frames.hpp"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "psearch/results/formats/output_format.hpp"
#include "psearch/results/verification/verify.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch::results {
namespace {

std::string_view drawable_instance(Player& player, const Batch& batch, const ShownInstance& shown) {
    if (shown.number == 0 || shown.number > batch.size()) {
        throw UsageError(
            fmt::format("there is no instance {}: {} holds {}", shown.number, shown.input_name, batch.size()));
    }
    const std::string_view instance = batch.instances[shown.number - 1];
    player.draw(instance, "");  // refuses a domain with no drawing, before any search
    return instance;
}

std::string outcome_in_words(Status status, Cost cost) {
    if (status == Status::solved) return fmt::format("cost {}", cost);
    return std::string(status == Status::unsolvable ? "no solution" : text_of(status));
}

SolutionFrames draw(Player& player, const Batch& batch, const ShownInstance& shown, Status status, Cost cost,
                    std::string_view moves) {
    const std::string_view id = batch.ids[shown.number - 1];
    std::istringstream names{std::string(moves)};
    return {.title = fmt::format("{}, instance {}{}", shown.input_name, shown.number,
                                 id.empty() ? "" : fmt::format(" (id {})", id)),
            .status = status,
            .outcome = outcome_in_words(status, cost),
            .moves = {std::istream_iterator<std::string>(names), {}},
            .frames = player.draw(batch.instances[shown.number - 1], moves)};
}

}  // namespace

SolutionFrames solve_and_draw(const Puzzle& puzzle, const Batch& batch, const ShownInstance& shown, Settings settings) {
    Player player(puzzle);
    Batch one;
    one.instances.add(drawable_instance(player, batch, shown));
    one.ids.add("");
    settings.max_cost = settings.max_cost.value_or(infinite);
    settings.moves = true;
    const Results found = solve(puzzle, std::move(one), settings);

    SolutionFrames solution = draw(player, batch, shown, found.list[0].status, found.list[0].cost, found.moves[0]);
    if (solution.status == Status::solved) solution.outcome += ", optimal";
    return solution;
}

SolutionFrames draw_saved(const Puzzle& puzzle, const Batch& batch, const ShownInstance& shown, ResultReader& reader) {
    Player player(puzzle);
    const std::string_view instance = drawable_instance(player, batch, shown);
    SavedResult result;
    do {
        if (!reader.next(result)) {
            throw UsageError(fmt::format("{} has no result for instance {}", reader.name(), shown.number));
        }
    } while (result.index != shown.number);

    const std::string place = fmt::format("{}:{}: instance {}", reader.name(), result.line, shown.number);
    if (result.status != Status::solved) {
        result.moves.clear();
    } else if (!result.has_moves && result.cost > 0) {
        throw UsageError(place + ": the result has no moves; solve with --moves, or leave out --results");
    } else if (const std::string fault = fault_in_moves(player, instance, result); !fault.empty()) {
        throw std::runtime_error(place + ": " + fault);
    }
    SolutionFrames solution = draw(player, batch, shown, result.status, result.cost, result.moves);
    solution.outcome += ", as saved";
    return solution;
}

}  // namespace psearch::results
