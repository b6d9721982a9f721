#include "psearch/solver/cost/heuristic_manager.hpp"

namespace psearch {
namespace {

/// The cost model is asked after this much work, and then whenever the work has grown by a quarter.
constexpr Work first_review = 0.5e6;

}  // namespace

HeuristicManager::HeuristicManager(SolverContext& context, std::unique_ptr<SharedHeuristics> heuristics)
    : context_(context),
      heuristics_(std::move(heuristics)),
      tables_(context, *heuristics_),
      levels_that_may_fit_(context.puzzle.description().table_levels),
      perimeter_may_grow_(context.method.buys_perimeter),
      next_review_(first_review) {}

void HeuristicManager::record(const WorkRecord& work) {
    effort_.fetch_add(work.expanded, std::memory_order_relaxed);
    const std::lock_guard held(mutex_);
    since_purchase_ += work;
    long_finished_ += work.long_finished;
    if (!due_ && since_purchase_.work >= next_review_) {
        next_review_ = 1.25 * since_purchase_.work;
        due_ = choose_upgrade();
    }
    if (due_) context_.pause = true;
}

bool HeuristicManager::request_named_tables() {
    const int level = context_.method.named_level();
    if (heuristics_->table_level >= level || level >= levels_that_may_fit_) return false;
    const std::lock_guard held(mutex_);
    due_.table_level = level;
    context_.pause = true;
    return true;
}

Upgrade HeuristicManager::due_upgrade() {
    const std::lock_guard held(mutex_);
    return due_;
}

/// The perimeter comes first: where it pays, it leaves fewer searches for tables to speed up.
Upgrade HeuristicManager::choose_upgrade() const {
    const Evidence evidence{since_purchase_, long_finished_, context_.instances_to_come()};
    const Memory& memory = context_.memory;
    if (perimeter_may_grow_) {
        const Perimeter* const perimeter = heuristics_->perimeter.get();
        const Cost radius = perimeter_radius_worth_buying(
            evidence, {.present = perimeter != nullptr ? &perimeter->layers().sizes() : nullptr,
                       .max_radius = context_.method.max_cost,
                       .available_bytes = std::min(memory.limit() / 4, memory.available() / 2),
                       .threads = context_.pool.size()});
        if (radius != 0) return {.radius = radius};
    }
    if (!context_.method.buys_tables) return {};
    const TableChoices choices{.present_level = heuristics_->table_level,
                               .levels = levels_that_may_fit_,
                               .available_bytes = memory.available(),
                               .is_cached = [this](int level) { return tables_.is_cached(level); },
                               .cost_of_level = [this](int level) { return tables_.cost_of(level); }};
    return {.table_level = table_level_worth_buying(evidence, choices)};
}

void HeuristicManager::upgrade(Upgrade upgrade) {
    const Clock::time_point start = Clock::now();
    if (upgrade.radius != 0) grow_perimeter(upgrade.radius);
    const int level = upgrade.table_level;
    const bool is_new_level = level != no_tables && level != heuristics_->table_level && level < levels_that_may_fit_;
    if (is_new_level && !tables_.install(level)) rule_out(level);
    context_.add_activity({.table_seconds = seconds_since(start)});

    const std::lock_guard held(mutex_);
    due_ = {};
    next_review_ = first_review;
    // A tiny perimeter has changed nothing, and the evidence still stands.
    const Perimeter* const perimeter = heuristics_->perimeter.get();
    const bool is_slight = upgrade.radius != 0 && perimeter != nullptr && perimeter->layers().stored_states() < 2000;
    if (!is_slight) since_purchase_ = {};
}

void HeuristicManager::grow_perimeter(Cost radius) try {
    if (!heuristics_->perimeter) {
        heuristics_->create_perimeter(context_.resources(context_.this_rank_alone), context_.method.max_cost);
    }
    GoalLayers& layers = heuristics_->perimeter->layers();
    layers.reserve(radius);
    Budget budget{.stop_flags = {context_.settings.stop}, .parallel = layers.sizes().total(0, radius) > 100'000};
    while (layers.sizes().radius() < radius && perimeter_may_grow_ && layers.grow(budget)) {
        perimeter_may_grow_ = !layers.sizes().is_complete();
    }
} catch (const std::bad_alloc&) {
    perimeter_may_grow_ = false;
}

}  // namespace psearch
