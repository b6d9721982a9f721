#include "psearch/solver/solver.hpp"

#include <fmt/format.h>

#include "psearch/solver/batch/scheduler.hpp"
#include "psearch/solver/explore.hpp"
#include "psearch/solver/shared_search.hpp"

namespace psearch {

struct Solver::Parts {
    Parts(const Puzzle& puzzle, Settings settings) : context(puzzle, std::move(settings)), scheduler(context) {}

    /// Runs a collective action, and adds to the activity what it sent and waited.
    void run_on_all_ranks(Exchange& exchange, const std::function<void(Communicator&)>& action) {
        if (!communicator) communicator.emplace(&exchange);
        communicator->run([&] { action(*communicator); });
        if (communicator->alone()) return;
        Mailbox& mailbox = communicator->mailbox();
        context.add_activity(
            {.bytes_sent = mailbox.bytes_sent.exchange(0), .idle_seconds = mailbox.idle_seconds.exchange(0)});
    }

    SolverContext context;
    Scheduler scheduler;
    std::optional<Communicator> communicator;
};

Solver::Solver(const Puzzle& puzzle, Settings settings)
    : parts_(std::make_unique<Parts>(puzzle, std::move(settings))) {}
Solver::~Solver() = default;

void Solver::run(Listener& listener) { parts_->scheduler.run(listener); }
void Solver::submit(Chunk chunk) { parts_->scheduler.submit(std::move(chunk)); }
void Solver::close() { parts_->scheduler.close(); }
void Solver::foresee(std::uint64_t instances) { parts_->context.foreseen = instances; }
std::vector<Chunk> Solver::reclaim(std::uint64_t most) { return parts_->scheduler.reclaim(most); }
void Solver::interrupt() { parts_->scheduler.interrupt(); }
Activity Solver::activity() const { return parts_->scheduler.activity(); }

bool Solver::solve_together(const Chunk& chunk, Exchange& exchange, Listener& listener) {
    bool finished = false;
    parts_->run_on_all_ranks(exchange, [&](Communicator& communicator) {
        finished = run_shared_search(parts_->context, communicator, chunk, listener);
    });
    return finished;
}

ExploreOutcome Solver::explore(Cost max_depth, Exchange& exchange, const LayerReport& report) {
    const std::string goal = goal_to_explore(parts_->context.puzzle);
    auto outcome = ExploreOutcome::stopped;
    parts_->run_on_all_ranks(exchange, [&](Communicator& communicator) {
        outcome = explore_from(goal, max_depth, parts_->context, communicator, report);
    });
    return outcome;
}

bool Solver::build_tables() {
    SolverContext& context = parts_->context;
    const Description& domain = context.puzzle.description();
    if (domain.table_levels == 0) throw UsageError(fmt::format("{} has no tables to build", domain.name));
    const int named = context.method.named_level();
    if (context.method.named_heuristic && named == no_tables) {
        throw UsageError(fmt::format("the heuristic {} needs no tables", context.settings.heuristic));
    }
    const auto stage = context.puzzle.stage(context.memory);
    const Problem& problem = stage->pose(context.puzzle.solved());
    // Each step has heuristics of its own, so that what one level has prepared is freed before the next.
    const int highest =
        named != no_tables ? named : TableLevels(context, *problem.make_shared_heuristics()).highest_that_fits();
    for (int level = std::max(named, 0); level <= std::max(highest, 0); ++level) {
        if (!TableLevels(context, *problem.make_shared_heuristics()).fill_cache(level)) return false;
    }
    return true;
}

}  // namespace psearch
