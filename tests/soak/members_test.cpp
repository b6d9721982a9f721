// Every combination of a domain's optional members, against Dijkstra's algorithm.
#include "soak/members.hpp"

#include <gtest/gtest.h>

#include "engine/ranks.hpp"
#include "psearch/domain/random.hpp"
#include "soak/scale.hpp"

namespace members {
namespace {

using namespace psearch;
using graphs::Graph;
using graphs::Kind;

struct Type {
    Factory make;
    Kind kind;
};

std::vector<Type> all_types() {
    std::vector<Type> types;
    for (const auto& unit : {factories<false, false>(), factories<false, true>()}) {
        for (const Factory make : unit) types.push_back({make, Kind::unit});
    }
    for (const auto& weighted : {factories<true, false>(), factories<true, true>()}) {
        for (std::size_t i = 0; i < weighted.size(); ++i) {
            types.push_back({weighted[i], i % 3 == 0 ? Kind::directed : Kind::undirected});  // the first cannot undo
        }
    }
    return types;
}

/// Makes the description that of a domain without the members that are switched off.
void leave_out(const Switches& on, Description& domain) {
    if (!on.heuristic) std::erase(domain.heuristics, "own");
    if (!on.sharpen) std::erase(domain.heuristics, "sharpened");
    if (!on.tables) std::erase(domain.heuristics, "pairs");
    domain.estimated = on.heuristic;
    domain.sharpenable = on.sharpen;
    domain.table_levels = on.tables ? 1 : 0;
    domain.decidable = on.solvable;
    domain.relaxable = on.relaxation;
}

class Combination {
  public:
    Combination(const Type& type, unsigned switches, const Graph& graph)
        : world_{graph, graph.distances(), Switches(switches)}, puzzle_(type.make(world_)) {
        leave_out(world_.switches, const_cast<Description&>(puzzle_->description()));
        puzzle_->prepare();
    }

    /// Each algorithm with each heuristic.
    std::vector<Settings> methods() const {
        std::vector<Settings> all(1);
        for (const Algorithm algorithm : puzzle_->description().algorithms) {
            all.emplace_back().algorithm = algorithm;
            if (algorithm == Algorithm::bfs || algorithm == Algorithm::bidirectional) continue;
            for (const std::string& heuristic : puzzle_->description().heuristics) {
                all.emplace_back().algorithm = algorithm;
                all.back().heuristic = heuristic;
            }
        }
        return all;
    }

    void expect_optimal(const std::vector<std::uint32_t>& nodes, const Settings& settings, int ranks = 1) const {
        const Batch batch = graphs::starting_at(nodes);
        const Results results = ranks == 1 ? solve(*puzzle_, batch, settings)
                                           : simulated::solve_together(ranks, nodes[0], *puzzle_, batch, settings);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Result& result = results.list.at(i);
            const Cost found = result.status == Status::solved       ? result.cost
                               : result.status == Status::unsolvable ? infinite
                                                                     : -1;
            ASSERT_EQ(found, world_.distances[nodes[i]])
                << name_of(result.status) << " from node " << nodes[i] << " by " << name_of(settings.algorithm)
                << " with " << settings.heuristic << " on " << ranks << " ranks";
        }
    }

  private:
    World world_;
    std::unique_ptr<Puzzle> puzzle_;
};

TEST(Members, EveryCombinationAgreesWithDijkstraUnderEveryMethod) {
    Random random(soak::seed());
    const std::vector<Type> types = all_types();
    for (std::size_t type = 0; type < types.size(); ++type) {
        for (unsigned switches = 0; switches < Switches::combinations && !HasFailure(); ++switches) {
            SCOPED_TRACE(testing::Message() << "type " << type << ", switches " << switches);
            const Graph graph(types[type].kind, 14, random.below(1'000'000));
            const Combination combination(types[type], switches, graph);
            const std::vector<std::uint32_t> nodes{static_cast<std::uint32_t>(random.between(3, 13))};
            for (const Settings& settings : combination.methods()) combination.expect_optimal(nodes, settings);
        }
    }
}

/// These searches are long enough to sharpen, to take up tables, and to give the prover its turns.
TEST(Members, RandomCombinationsAgreeWithDijkstraOnThreadsAndRanks) {
    Random random(soak::seed());
    const std::vector<Type> types = all_types();
    for (int trial = 0; trial < soak::instances() / 3 && !HasFailure(); ++trial) {
        const std::size_t type = random.below(types.size());
        const unsigned switches = random.below(Switches::combinations);
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", type " << type << ", switches " << switches);
        const int size = random.between(30, 600);
        const Graph graph(types[type].kind, size, random.below(1'000'000));
        const Combination combination(types[type], switches, graph);
        const std::vector<Settings> methods = combination.methods();
        Settings settings = methods[random.below(methods.size())];
        settings.threads = random.between(1, 3);
        std::vector<std::uint32_t> nodes(3);
        for (std::uint32_t& node : nodes) node = random.below(size);
        combination.expect_optimal(nodes, settings, random.below(6) == 0 ? random.between(2, 4) : 1);
    }
}

}  // namespace
}  // namespace members
