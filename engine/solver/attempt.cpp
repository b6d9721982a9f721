#include "psearch/solver/attempt.hpp"

#include <fmt/format.h>

namespace psearch {
namespace {

/// Setting out with large tables takes as long as this turn, so it is taken without them.
constexpr std::int64_t first_turn = 256;
/// Up to this length the prover's turns equal the search's. Locked parts are mostly small, so later it gets an eighth.
constexpr std::int64_t even_turns = 2048;
/// Replaying an iteration's tasks takes a while; a search younger than this repeats the iteration.
constexpr double worth_resuming = 2;
/// A space is told its work, not the clock: threads then add to it, and a crowded machine does not.
constexpr double seconds_per_expansion = 0.5e-6;
/// With this many look-ups a child, a visited table costs little beside them, and A* expands far fewer nodes.
constexpr std::size_t dear_sums = 3;
/// As good as none, and within the clock's range.
constexpr double longest_limit = 1e9;

}  // namespace

Problem& Attempt::pose(std::string_view instance) {
    if (!stage_) stage_ = workshop_.puzzle.stage(workshop_.memory);
    instance_ = instance;
    problem_ = &stage_->pose(instance);
    if (problem_->shared_space != stocked_space_) stock_ = workshop_.stock_for(*problem_);
    stocked_space_ = problem_->shared_space;
    return *problem_;
}

void Attempt::begin(std::string_view instance, std::uint64_t index, std::string_view checkpoint, Cost bound) {
    instance_ = instance;
    problem_ = nullptr;
    team_.guard([&] { saved_ = SavedSearch::read(team_.rank() == 0 ? checkpoint : ""); });
    try {
        pose_if_needed();
    } catch (const std::bad_alloc&) {
        free_stage();  // `advance` tries again, and reports it
    }
    Checkpoint& from = saved_.checkpoint;
    from.bound = team_.most(from.bound);
    from.mid_iteration = team_.most(from.mid_iteration);
    from.pruned_threshold = team_.most(from.pruned_threshold);
    if (bound > from.bound) from = {bound, false, infinite, {}};
    resumed_ = from.mid_iteration;
    // Earlier time counts if its work was kept. A search that starts again needs all of the limit to get further.
    time_limit_ = workshop_.settings.time_limit - (resumed_ ? saved_.seconds : 0);
    result = {.index = index,
              .algorithm = resumed_ && workshop_.method.may_switch ? Algorithm::ida : workshop_.method.algorithm};
    moves.clear();
    search_ = nullptr;
    sharpened_ = warned_ = economised_ = false;
    seconds_ = accounted_seconds_ = 0;
    accounted_ = saved_.counts;
    turn_ = turn_left_ = first_turn;
    prover_left_ = 0;
    prover_.reset();
}

Progress Attempt::advance(double seconds, bool parallel, const Alarm& alarm) {
    const Clock::time_point start = Clock::now();
    const double time_left = time_limit_ - seconds_;
    Progress progress = Progress::going;
    try {
        pose_if_needed();
        if (problem_->refuted()) return finish(Status::unsolvable);
        if (stock_ != nullptr && team_.most(stock_->lacks_named_tables())) return Progress::needs_tables;
        const auto cutoff = start + duration_of(std::min(time_left, longest_limit));
        progress = take_turns({alarm, start + duration_of(std::min(seconds, time_left)), 0, parallel, cutoff});
    } catch (const std::bad_alloc&) {
        saved_.checkpoint = {team_.most(bound()), false, infinite, {}};
        end_search();
        prover_.reset();
        free_stage();
        progress = Progress::out_of_memory;
        sharpened_ = false;
        turn_left_ = first_turn;
    }
    seconds_ += seconds_since(start);
    if (progress == Progress::going && team_.most(seconds_ >= time_limit_)) {
        progress = finish(Status::timeout);
    }
    result.seconds = static_cast<float>(saved_.seconds + seconds_);
    return progress;
}

Progress Attempt::take_turns(Budget budget) {
    do {
        if (team_.most(prover_left_ > 0)) {
            if (prover_refutes(budget)) return finish(Status::unsolvable);
            continue;
        }
        if (search_ == nullptr) start_search();
        budget.expansions = turn_left_;
        const Verdict verdict = search_->advance(budget);
        turn_left_ = budget.expansions;
        if (verdict == Verdict::solved) return finish(Status::solved);
        if (verdict == Verdict::exhausted) return finish(Status::unsolvable);
        if (verdict == Verdict::out_of_range) return finish(Status::out_of_range);
        if (team_.most(turn_left_ <= 0)) end_turn();
    } while (!team_.most(budget.alarm.raised() || Clock::now() >= budget.deadline));
    return Progress::going;
}

bool Attempt::prover_refutes(Budget budget) {
    budget.expansions = prover_left_;
    bool refuted = false;
    team_.guard([&] { refuted = prover_ && prover_->refutes(budget); });
    prover_left_ = !prover_ || prover_->done() ? 0 : budget.expansions;
    return team_.most(refuted);
}

/// Depth-first search does not notice that it has seen every state, and a sharpened heuristic is slow to see them.
void Attempt::allot_proving() {
    const Description& domain = workshop_.puzzle.description();
    const bool whole = result.algorithm >= Algorithm::ida || domain.sharpenable;
    if (domain.decidable || (!domain.relaxable && !whole)) return;
    if (prover_ && prover_->done() && prover_->starved()) {
        prover_.reset();  // the shortage may have passed
        if (workshop_.settings.notice && result.algorithm >= Algorithm::ida && !std::exchange(warned_, true)) {
            workshop_.settings.notice(
                fmt::format("instance {}: if it has no solution, the proof needs more memory; "
                            "the search goes on until it finds one or reaches a limit",
                            index() + 1));
        }
    }
    if (!prover_) prover_.emplace(workshop_, instance_, whole);
    if (!prover_->done()) prover_left_ = std::max(std::min(turn_, even_turns), turn_ / 8);
}

void Attempt::end_turn() {
    const Description& domain = workshop_.puzzle.description();
    allot_proving();
    turn_ = std::min(2 * turn_, std::int64_t{1} << 40U);
    turn_left_ = turn_;

    bool sharper = false;
    if (domain.sharpenable && !workshop_.method.heuristic && uses_heuristic(result.algorithm)) {
        const double seconds = seconds_per_expansion * static_cast<double>(turn_);
        team_.guard([&] { sharper = problem_->sharpen(seconds, workshop_.memory); });
        sharper = team_.most(sharper);
        sharpened_ = sharpened_ || sharper;
    }
    if (sharper || choose_heuristic() != result.heuristic) suspend();
}

int Attempt::choose_heuristic() {
    const Method& method = workshop_.method;
    if (!uses_heuristic(result.algorithm)) return 0;
    int level = stock_ != nullptr ? stock_->commons().level : Commons::no_tables;
    if (workshop_.puzzle.description().table_levels != 0 && team_.most(level) != -team_.most(-level)) {
        level = Commons::no_tables;  // a purchase was stopped half way, and nodes carry look-ups from rank to rank
    }
    if (method.heuristic) {
        if (level >= method.named_level()) return *method.heuristic;
        if (stock_ != nullptr) throw std::bad_alloc();
        // A space that was made for one instance gets no tables.
    }
    if (level != Commons::no_tables && (turn_ > first_turn || resumed_)) return method.first_table + level;
    return sharpened_ ? method.first_table - 1 : workshop_.puzzle.description().estimated;
}

void Attempt::start_search() {
    const Method& method = workshop_.method;
    pose_if_needed();
    result.heuristic = choose_heuristic();
    const Guide guide = result.heuristic >= method.first_table ? Guide::tables
                        : result.heuristic > 0                 ? Guide::own
                                                               : Guide::none;
    if (method.may_switch && !economised_ && !resumed_ && guide == Guide::tables &&
        stock_->commons().sums >= dear_sums) {
        result.algorithm = Algorithm::astar;
    }
    // What the batch's effort makes a space learn is paid from this instance's time.
    const auto affordable_effort =
        static_cast<std::uint64_t>(std::min(workshop_.settings.time_limit, longest_limit) * 1e7);
    const Plan plan{.algorithm = result.algorithm,
                    .limit = method.limit,
                    .effort = method.shares && stock_ != nullptr ? std::min(stock_->effort(), affordable_effort) : 0,
                    .deliberate = guide == Guide::own,
                    .team = &team_,
                    .from = &saved_.checkpoint};
    Search* search = nullptr;
    team_.guard([&] {
        if (guide == Guide::own && method.heuristic > 1) problem_->sharpen(HUGE_VAL, workshop_.memory);
        search =
            &problem_->search(plan, guide, stock_ != nullptr ? &stock_->commons() : nullptr, workshop_.resources());
    });
    search_ = search;
}

Counts Attempt::counts() const {
    Counts sum = saved_.counts;
    if (search_ != nullptr) sum += search_->counts;
    return sum;
}

void Attempt::end_search() {
    if (search_ == nullptr) return;
    saved_.counts = counts();
    expanded_in_proof_ += search_->expanded_in_proof;
    stored_ = std::max(stored_, search_->stored);
    search_ = nullptr;
}

void Attempt::suspend() {
    if (search_ == nullptr) return;
    resumed_ = resumed_ || team_.most(seconds_) > worth_resuming;
    saved_.checkpoint = resumed_ ? search_->checkpoint() : search_->Search::checkpoint();
    const bool large = search_->stored > 10'000 && !sharpened_;
    end_search();
    if (team_.most(large)) free_stage();
}

void Attempt::pose_if_needed() {
    if (problem_ == nullptr) team_.guard([&] { pose(instance_); });
}

void Attempt::free_stage() {
    stage_.reset();
    problem_ = nullptr;
}

std::string Attempt::save() {
    const Checkpoint& from = saved_.checkpoint;
    return SavedSearch{search_ != nullptr ? search_->checkpoint() : from, counts(), saved_.seconds + seconds_}.gather(
        team_);
}

Progress Attempt::economise() {
    if (!workshop_.method.may_switch || result.algorithm == Algorithm::ida) return finish(Status::out_of_memory);
    result.algorithm = Algorithm::ida;
    economised_ = true;
    return Progress::going;
}

Progress Attempt::finish(Status status) {
    const Cost limit = workshop_.method.limit;
    result.status = status == Status::unsolvable && limit != infinite ? Status::over_limit : status;
    result.cost = status == Status::unsolvable ? (limit == infinite ? 0 : limit + 1) : bound();
    if (status == Status::solved) {
        if (problem_->replay(search_->path) != result.cost) {
            throw std::logic_error(
                fmt::format("instance {}: the solution fails its replay; `psearch check` looks for the domain's fault",
                            index() + 1));
        }
        if (workshop_.settings.moves) problem_->name(search_->path, moves);
    }
    if (!is_proved(status) && search_ != nullptr) saved_.checkpoint = search_->checkpoint();
    end_search();
    prover_.reset();
    const Counts all = team_.combine(saved_.counts, [](Counts a, const Counts& b) { return a += b; });
    result.expanded = all.expanded;
    result.generated = all.generated;
    return Progress::finished;
}

void Attempt::account(Ledger& ledger, Activity& activity, double threads) {
    const Counts now = counts();
    const double seconds = seconds_ - std::exchange(accounted_seconds_, seconds_);
    const bool is_long = turn_ > first_turn;
    ledger.seconds += threads * seconds;
    ledger.long_seconds += is_long ? threads * seconds : 0;
    ledger.expanded += now.expanded - accounted_.expanded;
    if (result.status != Status::pending) {
        ++ledger.finished;
        ledger.long_finished += is_long;
        const Cost depth = result.status == Status::over_limit ? result.cost - 1 : result.cost;
        if (depth < std::ssize(ledger.seconds_by_depth)) ledger.seconds_by_depth[depth] += static_cast<float>(seconds_);
    }
    activity.expanded += now.expanded - accounted_.expanded;
    activity.generated += now.generated - accounted_.generated;
    activity.expanded_in_proof += std::exchange(expanded_in_proof_, 0);
    activity.stored = std::max(activity.stored, std::exchange(stored_, 0));
    accounted_ = now;
}

}  // namespace psearch
