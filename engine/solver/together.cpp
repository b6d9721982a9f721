#include "psearch/solver/together.hpp"

#include <fmt/format.h>

namespace psearch {
namespace {

/// Each slice ends by emptying the network, so they are longer than a lane's.
constexpr double first_slice = 5e-3;
constexpr double longest_slice = 1;

/// Gets every rank the same tables: the best that any has or wants, or else the best below those that fit on all.
void equip(Floor& floor, Team& team, Attempt& attempt, const Ledger& work) {
    Stock* const stock = attempt.stock();
    if (stock == nullptr) return;
    int level = Commons::no_tables;
    team.guard([&] { level = std::max(stock->record(work, floor.foreseen).level, stock->commons().level); });
    for (level = team.most(level); level != Commons::no_tables && team.most(stock->commons().level != level);) {
        attempt.suspend();
        const Clock::time_point start = Clock::now();
        team.guard([&] { stock->buy({.level = level}); });
        floor.add({.table_seconds = seconds_since(start)});
        if (team.most(Alarm{floor.workshop.settings.stop}.stopped())) return;
        if (team.most(stock->commons().level != level)) stock->rule_out(level--);
    }
    if (level == Commons::no_tables) stock->drop_tables();
    if (stock->wanted()) stock->buy({});  // a perimeter is of no use over ranks
}

}  // namespace

bool solve_together(Floor& floor, Team& team, const Chunk& chunk, Listener& listener) {
    const Alarm alarm{floor.workshop.settings.stop};
    const bool first = team.rank() == 0;
    Attempt attempt(floor.workshop, team);
    attempt.begin(chunk.batch->instances[chunk.begin], chunk.first_index, chunk.checkpoint);
    Clock::time_point next_checkpoint = Clock::now() + duration_of(0.1);
    equip(floor, team, attempt, {});
    for (double slice = first_slice;; slice = std::min(2 * slice, longest_slice)) {
        Progress progress = attempt.advance(slice, true, alarm);
        if (progress == Progress::out_of_memory) progress = attempt.economise();
        Ledger work;
        Activity activity;
        attempt.account(work, activity, floor.workshop.crew.size());
        floor.add(activity);
        const bool finished = progress == Progress::finished;
        const bool stopped = !finished && team.most(alarm.stopped());
        const Clock::time_point now = Clock::now();
        if (finished ? !is_proved(attempt.result.status) : team.most(stopped || now >= next_checkpoint)) {
            const std::string checkpoint = attempt.save();
            team.guard([&] {
                if (first) listener.advanced(attempt.index(), attempt.bound(), checkpoint);
            });
            next_checkpoint = now + duration_of(0.9 * checkpoint_interval(seconds_since(now)));
        }
        if (stopped) return false;
        if (finished) {
            Results results;
            results.add(attempt.result, attempt.moves);
            if (attempt.stock() != nullptr) attempt.stock()->record(work, floor.foreseen);
            if (first) listener.finished(std::move(results));
            return true;
        }
        equip(floor, team, attempt, work);
    }
}

bool explore(Floor& floor, Team& team, Cost max_depth, const std::function<void(Cost, std::uint64_t)>& report) {
    Workshop& workshop = floor.workshop;
    if (!workshop.puzzle.description().two_ended) {
        throw UsageError(fmt::format("explore needs a single goal state and reversible moves, which {} lacks",
                                     workshop.puzzle.description().name));
    }
    const std::string goal = workshop.puzzle.solved();
    std::unique_ptr<Stage> stage;  // may own the space that the layers search
    std::unique_ptr<GoalLayers> layers;
    team.guard([&] {
        stage = workshop.puzzle.stage(workshop.memory);
        layers = stage->pose(goal).make_commons()->goal_layers(workshop.resources(), team, Aim::census, max_depth);
    });
    Budget budget{{workshop.settings.stop}};
    while (layers->sizes.back() != 0) {
        team.guard([&] {
            report(layers->radius(), layers->sizes.back());
            if (layers->radius() < max_depth) layers->forget();
        });
        if (layers->radius() == max_depth) break;
        const Counts before = layers->counts;
        if (!layers->grow(budget)) return false;
        const std::uint64_t expanded = layers->counts.expanded - before.expanded;
        floor.add({.expanded = expanded,
                   .generated = layers->counts.generated - before.generated,
                   .expanded_in_proof = expanded,
                   .stored = layers->stored});
    }
    return true;
}

}  // namespace psearch
