#include "psearch/solver/stock.hpp"

#include <fmt/format.h>

#include <set>

#include "psearch/solver/workshop.hpp"

namespace psearch {
namespace {

// Rough prices in seconds of one thread. A machine that is slower at these is slower at searching too.
constexpr double per_built_entry = 12e-9;
constexpr double per_loaded_byte = 0.15e-9;
constexpr double per_table = 0.5e-3;
constexpr double per_perimeter_state = 40e-9;
constexpr double bytes_per_perimeter_state = 40;

constexpr double first_review = 0.5e-3;
constexpr double worth_a_notice = 2;

/// How many times over the work that was seen is expected again, held back while few instances bear it out.
double outlook(std::uint64_t remaining, std::uint64_t finished, std::uint64_t witnesses) {
    const double repeats = static_cast<double>(remaining) / static_cast<double>(finished + 1);
    return std::min(repeats, 4.0 * static_cast<double>(witnesses));
}

}  // namespace

Ledger& Ledger::operator+=(const Ledger& other) {
    seconds += other.seconds;
    finished += other.finished;
    expanded += other.expanded;
    long_seconds += other.long_seconds;
    long_finished += other.long_finished;
    for (std::size_t depth = 0; depth < seconds_by_depth.size(); ++depth) {
        seconds_by_depth[depth] += other.seconds_by_depth[depth];
    }
    return *this;
}

Stock::Stock(Workshop& workshop, std::unique_ptr<Commons> commons)
    : workshop_(workshop),
      commons_(std::move(commons)),
      next_review_(first_review),
      too_large_(workshop.puzzle.description().table_levels) {}

bool Stock::lacks_named_tables() const {
    const int level = workshop_.method.named_level();
    return commons_->level < level && level < too_large_;
}

Purchase Stock::record(const Ledger& work, std::uint64_t remaining) {
    effort_.fetch_add(work.expanded, std::memory_order_relaxed);
    const std::lock_guard held(mutex_);
    since_purchase_ += work;
    long_finished_ += work.long_finished;
    if (lacks_named_tables()) wanted_.level = workshop_.method.named_level();
    if (wanted_ || since_purchase_.seconds < next_review_) return wanted_;
    next_review_ = 1.25 * since_purchase_.seconds;
    if (workshop_.method.uses_perimeter && !perimeter_done_) wanted_.radius = radius_worth_buying(remaining);
    if (workshop_.method.rents_tables && !wanted_) wanted_.level = level_worth_buying(remaining);
    return wanted_;
}

Purchase Stock::wanted() {
    const std::lock_guard held(mutex_);
    return wanted_;
}

bool Stock::is_cached(int level) {
    const std::vector<TableSource*> sources = commons_->sources(level);
    return std::all_of(sources.begin(), sources.end(),
                       [&](const TableSource* source) { return workshop_.store.cached_bytes(*source); });
}

Stock::Price Stock::price_of(int level) {
    Price price;
    std::size_t scaffolding = 0;
    std::set<std::string> seen;
    for (TableSource* source : commons_->sources(level)) {
        if (!seen.insert(source->identity()).second) continue;
        if (const auto bytes = workshop_.store.cached_bytes(*source)) {
            price.seconds += (per_table + per_loaded_byte * static_cast<double>(*bytes)) * workshop_.crew.size();
            price.bytes += *bytes / workshop_.settings.ranks_on_host;
            continue;
        }
        try {
            source->prepare(workshop_.memory);
        } catch (const std::bad_alloc&) {
            return {.bytes = std::numeric_limits<std::size_t>::max()};
        }
        const TableShape shape(*source);
        price.seconds += per_table + per_built_entry * static_cast<double>(source->work());
        price.bytes += shape.bytes;
        scaffolding = std::max(scaffolding, shape.bytes_to_build - shape.bytes);
    }
    price.bytes_to_build = price.bytes + scaffolding;
    // A best-first search needs the memory more than a depth-first one does.
    price.bytes += std::max(scaffolding, workshop_.method.algorithm == Algorithm::ida ? price.bytes / 16 : price.bytes);
    return price;
}

/// Sizing a table that is not cached takes time too, so that stops at the first level that is too dear.
int Stock::level_worth_buying(std::uint64_t remaining) {
    // Tables save most of the time but not all, so half the forecast counts.
    const double allowance =
        since_purchase_.long_seconds * (1 + outlook(remaining, since_purchase_.finished, long_finished_) / 2);
    int best = Commons::no_tables;
    bool may_build = true;
    for (int level = commons_->level + 1; level < too_large_ && allowance > per_table; ++level) {
        if (!may_build && !is_cached(level)) continue;
        const Price price = price_of(level);
        const bool affordable = price.seconds <= allowance && price.bytes <= workshop_.memory.available();
        if (affordable) best = level;
        may_build = may_build && affordable;
    }
    return best;
}

/// A perimeter settles the instances within it, and helps the more the nearer an instance is to that.
Cost Stock::radius_worth_buying(std::uint64_t remaining) const {
    constexpr Cost first_radius = 6;
    const double repeats = outlook(remaining, since_purchase_.finished, since_purchase_.finished);
    const GoalLayers* perimeter = commons_->perimeter.get();
    if (perimeter == nullptr) return workshop_.method.limit > 0 && since_purchase_.finished > 1 && repeats > 1 ? 1 : 0;

    const Cost present = perimeter->radius();
    const double size = perimeter->total(0, present);
    const auto room = static_cast<double>(std::min(workshop_.memory.limit() / 4, workshop_.memory.available() / 2));
    if (present >= workshop_.method.limit) return 0;
    if (present < first_radius && size < 100) return present + 1;  // too few layers for a forecast

    Cost best = 0;
    double best_gain = 0;
    for (Cost radius = present + 1; radius < std::ssize(since_purchase_.seconds_by_depth); ++radius) {
        const double states = perimeter->total(0, radius);
        if (states * bytes_per_perimeter_state > room || radius > workshop_.method.limit) break;
        double saved = 0;
        for (Cost depth = present + 1; depth < std::ssize(since_purchase_.seconds_by_depth); ++depth) {
            const double useless = std::max<double>(present, depth * 0.6);
            saved +=
                since_purchase_.seconds_by_depth[depth] * std::clamp((radius - useless) / (depth - useless), 0.0, 1.0);
        }
        const double gain = saved * repeats - (states - size) * per_perimeter_state * workshop_.crew.size();
        if (gain > best_gain) std::tie(best, best_gain) = std::pair(radius, gain);
    }
    // The forecast of far layers is rough, so it is renewed on the way.
    while (best > present + 1 && perimeter->total(0, best) > 100 * size) --best;
    return best;
}

void Stock::buy(Purchase purchase) {
    if (purchase.radius != 0) grow_perimeter(purchase.radius);
    if (purchase.level != Commons::no_tables && purchase.level != commons_->level && purchase.level < too_large_)
        buy_tables(purchase.level);
    const std::lock_guard held(mutex_);
    wanted_ = {};
    // So small a perimeter has changed nothing, and the evidence still stands.
    const bool slight = purchase.radius != 0 && commons_->perimeter && commons_->perimeter->stored < 2000;
    if (!slight) since_purchase_ = {};
    next_review_ = first_review;
}

void Stock::grow_perimeter(Cost radius) {
    Budget budget{{workshop_.settings.stop}};
    try {
        auto& perimeter = commons_->perimeter;
        if (!perimeter)
            perimeter =
                commons_->goal_layers(workshop_.resources(), workshop_.solo, Aim::perimeter, workshop_.method.limit);
        perimeter->reserve(radius);
        budget.parallel = perimeter->total(0, radius) > 100'000;
        while (perimeter->radius() < radius && !perimeter_done_ && perimeter->grow(budget)) {
            perimeter_done_ = perimeter->sizes.back() == 0;
        }
    } catch (const std::bad_alloc&) {
        perimeter_done_ = true;
    }
}

std::string Stock::name_of_tables(int level) const {
    const Description& domain = workshop_.puzzle.description();
    return fmt::format("the {} tables of {}", domain.heuristics[workshop_.method.first_table + level], domain.name);
}

void Stock::announce_long_build(int level) {
    const double seconds = price_of(level).seconds / workshop_.crew.size();
    if (seconds > worth_a_notice && workshop_.settings.notice) {
        workshop_.settings.notice(fmt::format("building {}, for about {:.0f} s", name_of_tables(level), seconds));
    }
}

bool Stock::fill_cache(int level) {
    const std::size_t needed = price_of(level).bytes_to_build;
    const std::size_t available = workshop_.memory.available();
    try {
        if (needed <= available) announce_long_build(level);
        return workshop_.store.fill_cache(commons_->sources(level));
    } catch (const std::bad_alloc&) {
        const std::string shortfall = needed > available ? show_size(needed - available + (1U << 20U)) + " " : "";
        throw std::runtime_error(
            fmt::format("building {} needs {}more memory than this run has; raise --memory, or name smaller tables "
                        "with --heuristic",
                        name_of_tables(level), shortfall));
    }
}

void Stock::buy_tables(int level) {
    announce_long_build(level);
    try {
        if (const auto tables = workshop_.store.obtain(commons_->sources(level))) commons_->adopt(level, *tables);
    } catch (const std::bad_alloc&) {
        too_large_ = level;
    }
}

int Stock::highest_level() {
    int level = too_large_ - 1;
    while (level != Commons::no_tables && price_of(level).bytes > workshop_.memory.available()) --level;
    return level;
}

}  // namespace psearch
