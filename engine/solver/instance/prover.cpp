#include "psearch/solver/instance/prover.hpp"

#include <fmt/format.h>

namespace psearch {

bool Prover::prepare_turn(Algorithm main_algorithm) {
    const Description& domain = context_.puzzle.description();
    const bool main_search_ends = traits_of(main_algorithm).exhausts_finite_spaces;
    const bool needs_whole = !main_search_ends || domain.sharpenable;  // a sharpened heuristic is slow on each state
    if (domain.decidable || (!domain.relaxable && !needs_whole)) return false;

    if (pass_ && pass_->is_done && pass_->lacked_memory) {
        pass_.reset();
        if (context_.settings.notice && !main_search_ends && !std::exchange(has_warned_, true)) {
            context_.settings.notice(
                fmt::format("instance {}: if it has no solution, the proof needs more memory; "
                            "the search goes on until it finds one or reaches a limit",
                            index_ + 1));
        }
    }
    if (!pass_) pass_.emplace(context_.memory, needs_whole);
    return has_work();
}

/// False if nothing is left to decide.
bool Prover::start_next_search() {
    Pass& pass = *pass_;
    std::optional<std::string> next;
    if (pass.has_more_relaxations) next = context_.puzzle.relaxation(instance_, pass.cursor);
    pass.has_more_relaxations = next.has_value();
    if (!next && std::exchange(pass.includes_whole, false)) next = instance_;
    if (!next) return false;
    if (!pass.stage) pass.stage = context_.puzzle.stage(pass.memory);
    pass.search =
        &pass.stage->pose(*next).start_solvability_search({pass.memory, context_.pool, context_.this_rank_alone});
    return true;
}

bool Prover::refutes(Budget& budget) {
    constexpr std::int64_t cost_of_posing = 16;  // in expansions
    Pass& pass = *pass_;
    while (!pass.is_done && budget.allows(0)) {
        try {
            if (pass.search == nullptr) {
                budget.expansions -= cost_of_posing;
                pass.is_done = !start_next_search();
                if (pass.is_done) break;
            }
            const Solvability answer = pass.search->advance(budget);
            if (answer == Solvability::unsolvable) return true;
            if (answer != Solvability::undecided) pass.search = nullptr;
        } catch (const std::bad_alloc&) {  // this one stays undecided; another may still give the proof
            pass.lacked_memory = true;
            pass.search = nullptr;
            pass.stage.reset();
        }
    }
    if (pass.is_done) pass.stage.reset();
    return false;
}

}  // namespace psearch
