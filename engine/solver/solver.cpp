// A run alternates between two phases: lanes search, on TBB, until they run out of work or a purchase falls due; then
// the purchase is made with all threads, on OpenMP. So tables never change under a search, and need no locks.
#include "psearch/solver/solver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "psearch/solver/lane.hpp"
#include "psearch/solver/together.hpp"

namespace psearch {

class Solver::Core {
  public:
    Core(const Puzzle& puzzle, Settings settings) : floor(puzzle, std::move(settings)) {}

    void run(Listener& listener) {
        started_ = Clock::now();
        for (;;) {
            floor.pause = false;
            if (interrupted.exchange(false) || floor.alarm().stopped()) return set_aside(listener);
            if (!floor.agenda.wait(floor.alarm())) return;
            if (!floor.agenda.has_work() || floor.agenda.has_many_deferred())
                floor.exclusive = floor.agenda.release_deferred();
            if (!floor.agenda.has_work()) continue;
            make_purchases();
            lanes_ = 1;
            run_lane(listener);
            floor.workshop.crew.wait();
            if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
        }
    }

    /// Runs a collective action, and enters what it sent and waited.
    template <class Action>
    bool with_team(Exchange& exchange, Action&& action) {
        if (!team_) team_.emplace(&exchange);
        const std::uint64_t bytes = team_->bytes_sent();
        const double idle = team_->idle_seconds();
        const bool done = action(*team_);
        floor.add({.bytes_sent = team_->bytes_sent() - bytes, .idle_seconds = team_->idle_seconds() - idle});
        return done;
    }

    Floor floor;
    std::atomic<bool> interrupted = false;

  private:
    void run_lane(Listener& listener) {
        try {
            Lane(floor, listener, [&] { recruit(listener); }).run();
        } catch (...) {
            const std::lock_guard held(floor.mutex);
            if (!failure_) failure_ = std::current_exception();
            floor.pause = true;
        }
        --lanes_;
    }

    /// Starting threads takes about a millisecond, so a batch that is shorter does without.
    void recruit(Listener& listener) {
        Crew& crew = floor.workshop.crew;
        int lanes = lanes_;
        if (lanes == crew.size() || floor.exclusive || seconds_since(started_) < 2e-3 || !floor.agenda.has_work())
            return;
        if (lanes_.compare_exchange_strong(lanes, lanes + 1)) crew.spawn([this, &listener] { run_lane(listener); });
    }

    void make_purchases() {
        for (const auto& [space, stock] : floor.workshop.stocks) {
            const Purchase purchase = stock->wanted();
            if (!purchase) continue;
            for (const Pursuit& pursuit : floor.agenda.parked()) {
                if (pursuit.attempt->stock() == stock.get() && purchase.radius == 0) pursuit.attempt->suspend();
            }
            const Clock::time_point start = Clock::now();
            stock->buy(purchase);
            floor.add({.table_seconds = seconds_since(start)});
        }
    }

    void set_aside(Listener& listener) {
        while (floor.agenda.release_deferred()) {
        }
        while (std::optional<Pursuit> pursuit = floor.agenda.unpark()) {
            Attempt& attempt = *pursuit->attempt;
            pursuit->chunk.checkpoint = attempt.save();
            listener.advanced(attempt.index(), attempt.bound(), pursuit->chunk.checkpoint);
            floor.agenda.put_back(std::move(pursuit->chunk));
            --floor.running;
        }
        floor.exclusive = false;
    }

    Clock::time_point started_;
    std::atomic<int> lanes_ = 0;
    std::exception_ptr failure_;
    std::optional<Team> team_;
};

Solver::Solver(const Puzzle& puzzle, Settings settings) : core_(std::make_unique<Core>(puzzle, std::move(settings))) {}
Solver::~Solver() = default;

void Solver::run(Listener& listener) { core_->run(listener); }
void Solver::submit(Chunk chunk) { core_->floor.agenda.submit(std::move(chunk)); }
void Solver::close() { core_->floor.agenda.close(); }
void Solver::foresee(std::uint64_t instances) { core_->floor.foreseen = instances; }
std::vector<Chunk> Solver::reclaim(std::uint64_t most) { return core_->floor.agenda.reclaim(most); }

void Solver::interrupt() {
    core_->interrupted = true;
    core_->floor.pause = true;
    core_->floor.agenda.wake();
}

Activity Solver::activity() const {
    const Floor& floor = core_->floor;
    const std::lock_guard held(floor.mutex);
    Activity now = floor.activity;
    now.queued = floor.agenda.queued();
    now.running = floor.running;
    now.peak_bytes = floor.workshop.memory.peak();
    return now;
}

bool Solver::solve_together(const Chunk& chunk, Exchange& exchange, Listener& listener) {
    return core_->with_team(exchange,
                            [&](Team& team) { return psearch::solve_together(core_->floor, team, chunk, listener); });
}

bool Solver::explore(Cost max_depth, Exchange& exchange, const std::function<void(Cost, std::uint64_t)>& report) {
    return core_->with_team(exchange,
                            [&](Team& team) { return psearch::explore(core_->floor, team, max_depth, report); });
}

bool Solver::build_tables() {
    Workshop& workshop = core_->floor.workshop;
    const Description& domain = workshop.puzzle.description();
    if (domain.table_levels == 0) throw UsageError(fmt::format("{} has no tables to build", domain.name));
    const int named = workshop.method.named_level();
    if (workshop.method.heuristic && named == Commons::no_tables) {
        throw UsageError(fmt::format("the heuristic {} needs no tables", workshop.settings.heuristic));
    }
    const auto stage = workshop.puzzle.stage(workshop.memory);
    const Problem& problem = stage->pose(workshop.puzzle.solved());
    const int highest = workshop.method.heuristic ? named : Stock(workshop, problem.make_commons()).highest_level();
    for (int level = std::max(named, 0); level <= std::max(highest, 0); ++level) {
        if (!Stock(workshop, problem.make_commons()).fill_cache(level)) return false;
    }
    return true;
}

}  // namespace psearch
