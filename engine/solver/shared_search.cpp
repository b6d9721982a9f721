#include "psearch/solver/shared_search.hpp"

#include "psearch/solver/instance/instance_run.hpp"

namespace psearch {
namespace {

/// Gets every rank the same tables: the best that any has or is due, or else the best below those that fits on all.
void upgrade_on_all_ranks(SolverContext& context, Communicator& communicator, InstanceRun& run) {
    context.pause = false;
    HeuristicManager* const manager = run.manager();
    if (communicator.any(manager == nullptr)) return;
    const SharedHeuristics& heuristics = manager->heuristics();
    const auto all_have = [&](int level) { return communicator.all(heuristics.table_level == level); };

    int level = communicator.max(std::max(manager->due_upgrade().table_level, heuristics.table_level));
    while (level != no_tables && !all_have(level)) {
        run.restart();
        manager->upgrade({.table_level = level});
        if (communicator.any(StopFlags{context.settings.stop}.stopped())) return;
        if (!all_have(level)) manager->rule_out(level--);
    }
    if (level == no_tables) manager->drop_tables();    // not even the smallest fit on every rank
    if (manager->due_upgrade()) manager->upgrade({});  // a perimeter is of no use over ranks
}

}  // namespace

bool run_shared_search(SolverContext& context, Communicator& communicator, const Chunk& chunk, Listener& listener) {
    ++context.unfinished;  // as `submit` does for the instances of a batch
    WorkMeter meter(context);
    InstanceRun run(context, communicator, listener);
    run.begin(chunk);
    while (true) {
        run.advance(true, {context.settings.stop}, meter);
        if (run.phase() == Phase::out_of_memory) run.fall_back(meter);
        context.add_activity(run.take_activity());
        if (run.phase() == Phase::finished) break;
        if (run.is_stopped()) {
            run.save_checkpoint();
            return false;
        }
        if (run.needs_upgrade()) upgrade_on_all_ranks(context, communicator, run);
    }
    meter.hand_in();
    Results results;
    results.add(run.result(), run.moves());
    if (communicator.rank() == 0) listener.finished(std::move(results));
    return true;
}

}  // namespace psearch
