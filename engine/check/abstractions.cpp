#include "psearch/check/abstractions.hpp"

namespace psearch {
namespace {

constexpr std::size_t most_ranks = 20'000;
constexpr std::string_view in_range = "ranks are below the abstraction's size";

}  // namespace

void AbstractionCheck::run(const Problem& problem, const Region& region) {
    if (problem.shared_space == nullptr) return;  // only a space that instances share gets tables
    std::vector<RecipeFacts>& levels = levels_[problem.shared_space];
    while (levels.size() < table_names_.size()) levels.push_back(problem.examine_tables(std::ssize(levels)));

    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (const Sum& sum : levels[level]) {
            for (const Region::Node& node : region.nodes()) {
                if (node.distance == infinite) continue;  // without a solution, a state need have no rank
                for (const Step& step : node.facts.successors) follow(sum, region, node, step);
                Cost bound = 0;
                for (const auto& abstraction : sum) bound += look_up(*abstraction, region, node);
                log_.expect("tables never overestimate", bound <= node.distance, [&] {
                    return fmt::format("`{}` says {} or more where {} is enough, {}", table_names_[level], bound,
                                       node.distance, region.locate(node));
                });
            }
        }
    }
}

const AbstractionCheck::Core& AbstractionCheck::core_of(const AbstractionFacts& abstraction) {
    const auto [place, fresh] = cores_.try_emplace(abstraction.identity);
    Core& core = place->second;
    if (!fresh) return core;

    const auto admit = [&](std::uint64_t rank) {
        log_.expect(in_range, rank < abstraction.size, [&] {
            return fmt::format("`{}` reaches rank {} of {}", abstraction.identity, rank, abstraction.size);
        });
        return rank < abstraction.size;
    };
    std::vector<std::uint64_t> queue;
    if (admit(abstraction.goal)) queue.push_back(abstraction.goal);
    core.distances[abstraction.goal] = 0;
    for (std::size_t i = 0; i < queue.size() && i < most_ranks; ++i) {
        const std::uint64_t rank = queue[i];
        core.beyond = core.distances[rank] + 1;
        for (const std::uint64_t next : abstraction.neighbours(rank)) {
            if (!admit(next) || !core.distances.try_emplace(next, core.beyond).second) continue;
            queue.push_back(next);
            const bool returns = std::ranges::count(abstraction.neighbours(next), rank) > 0;
            log_.expect("an abstraction's moves can be undone", returns, [&] {
                return fmt::format("`{}` goes from rank {} to {}, and not back", abstraction.identity, rank, next);
            });
        }
    }
    return core;
}

Cost AbstractionCheck::look_up(const AbstractionFacts& abstraction, const Region& region, const Region::Node& node) {
    const std::uint64_t rank = abstraction.rank(node.state);
    const auto expect = [&](std::string_view property, bool holds, std::string_view fault) {
        log_.expect(property, holds, [&] {
            return fmt::format("in `{}`, rank {} {} {}", abstraction.identity, rank, fault, region.locate(node));
        });
    };
    expect(in_range, rank < abstraction.size, "is too large");
    if (rank >= abstraction.size) return 0;

    if (const auto restored = abstraction.unranks(node.state)) {
        expect("ranks are one to one", *restored, "unranks to another key than that");
    }
    const Core& core = core_of(abstraction);
    const auto found = core.distances.find(rank);
    return found == core.distances.end() ? core.beyond : found->second;
}

// A search advances one key of a sum: the one that counts the move, or else the first.
void AbstractionCheck::follow(const Sum& sum, const Region& region, const Region::Node& node, const Step& step) {
    std::size_t owner = 0;
    int counting = 0;
    for (std::size_t term = 0; term < sum.size(); ++term) {
        const auto advance = sum[term]->advance(node.state, step.move);
        if (!advance) return;
        if (advance->counted && ++counting == 1) owner = term;
    }
    for (std::size_t term = 0; term < sum.size(); ++term) {
        const AbstractionFacts& abstraction = *sum[term];
        const std::uint64_t rank =
            term == owner ? abstraction.advance(node.state, step.move)->rank : abstraction.rank(node.state);
        log_.expect("keys follow the moves", counting <= 1 && rank == abstraction.rank(step.next), [&] {
            return fmt::format("`{}` {} `{}` {}", abstraction.identity,
                               counting > 1 ? "is in a sum that counts twice" : "loses track with", step.name,
                               region.locate(node));
        });
    }
}

}  // namespace psearch
