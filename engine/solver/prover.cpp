#include "psearch/solver/prover.hpp"

namespace psearch {
namespace {

/// Any solution will do, so the search leans towards the goal; not wholly, or it could follow a plateau for ever.
constexpr Cost weight = 3;
/// What posing a relaxation costs, in expansions.
constexpr std::int64_t set_up = 16;

}  // namespace

Prover::Prover(Workshop& workshop, std::string_view instance, bool whole)
    : workshop_(workshop),
      memory_(workshop.memory.available() / 4 * 3, &workshop.memory),
      instance_(instance),
      whole_(whole) {}

bool Prover::begin_next() {
    std::optional<std::string> next;
    if (!relaxations_done_) next = workshop_.puzzle.relaxation(instance_, cursor_);
    relaxations_done_ = !next;
    if (!next && std::exchange(whole_, false)) next = instance_;
    if (!next) return false;
    if (!stage_) stage_ = workshop_.puzzle.stage(memory_);
    const Checkpoint afresh;
    const Description& domain = workshop_.puzzle.description();
    const Plan plan{.weight = domain.weighted ? 1 : weight, .team = &workshop_.solo, .from = &afresh};
    const Guide guide = domain.estimated ? Guide::own : Guide::none;
    search_ = &stage_->pose(*next).search(plan, guide, nullptr, {memory_, workshop_.crew});
    return true;
}

bool Prover::refutes(Budget& budget) {
    while (!done_ && budget.allows(0)) {
        try {
            if (search_ == nullptr) {
                budget.expansions -= set_up;
                done_ = !begin_next();
                if (done_) break;
            }
            const Verdict verdict = search_->advance(budget);
            if (verdict == Verdict::exhausted) return true;
            if (verdict != Verdict::open) search_ = nullptr;
        } catch (const std::bad_alloc&) {  // this one stays undecided; another may still give the proof
            starved_ = true;
            search_ = nullptr;
            stage_.reset();
        }
    }
    if (done_) stage_.reset();
    return false;
}

}  // namespace psearch
