#include "psearch/solver/context.hpp"

#include "psearch/solver/cost/heuristic_manager.hpp"

namespace psearch {

SolverContext::SolverContext(const Puzzle& its_puzzle, Settings its_settings)
    : puzzle(its_puzzle),
      settings(std::move(its_settings)),
      method(Method::of(puzzle, settings)),
      memory(settings.memory),
      pool(settings.threads),
      table_store({puzzle.description().name, spell(puzzle), puzzle.build},
                  {settings.cache, settings.threads, settings.ranks_on_host, settings.stop, settings.notice}, memory) {
    if (settings.process_memory) memory.limit_process(*settings.process_memory);
}

SolverContext::~SolverContext() = default;

HeuristicManager* SolverContext::heuristics_for(const Problem& problem) {
    if (problem.shared_space == nullptr) return nullptr;
    const std::lock_guard held(mutex_);
    std::unique_ptr<HeuristicManager>& manager = heuristics_[problem.shared_space];
    if (!manager) manager = std::make_unique<HeuristicManager>(*this, problem.make_shared_heuristics());
    return manager.get();
}

std::vector<HeuristicManager*> SolverContext::all_heuristics() {
    const std::lock_guard held(mutex_);
    std::vector<HeuristicManager*> managers;
    for (const auto& [space, manager] : heuristics_) {
        if (manager) managers.push_back(manager.get());
    }
    return managers;
}

std::uint64_t SolverContext::instances_to_come() const {
    return std::max<std::int64_t>(unfinished - pool.size(), 0) + foreseen;
}

void SolverContext::add_activity(const Activity& more) {
    const std::lock_guard held(mutex_);
    activity_.expanded += more.expanded;
    activity_.generated += more.generated;
    activity_.expanded_in_proof += more.expanded_in_proof;
    activity_.stored = std::max(activity_.stored, more.stored);
    activity_.bytes_sent += more.bytes_sent;
    activity_.idle_seconds += more.idle_seconds;
    activity_.table_seconds += more.table_seconds;
}

Activity SolverContext::activity() const {
    const std::lock_guard held(mutex_);
    Activity now = activity_;
    now.peak_bytes = memory.peak();
    return now;
}

}  // namespace psearch
