// Random instances under random algorithms, threads, ranks and memory limits, compared with plain serial searches.
#include <gtest/gtest.h>

#include "engine/ranks.hpp"
#include "psearch/base/bytes.hpp"
#include "puzzles/sliding/plain.hpp"
#include "puzzles/unlock/reference.hpp"
#include "soak/scale.hpp"

namespace psearch::domains {
std::unique_ptr<Puzzle> unlock();
}

namespace psearch {
namespace {

struct Case {
    std::string instance;
    int cost;  // -1 if there is no solution
};

struct Stockpile {
    std::unique_ptr<Puzzle> puzzle;
    std::vector<Case> cases;
};

/// With no radius the distances are exhaustive, and shuffles add unsolvable boards.
Stockpile boards_of(plain::Game game, int radius, int count, Random& random) {
    const auto distances = game.distances(radius);
    const std::vector<std::pair<plain::Board, int>> known(distances.begin(), distances.end());
    std::vector<Case> cases;
    while (std::ssize(cases) < count) {
        plain::Board board = known[random.below(known.size())].first;
        if (radius == infinite && random.below(4) == 0) random.shuffle(board);
        cases.push_back(
            {std::string(game.batch({board}).instances[0]), distances.contains(board) ? distances.at(board) : -1});
    }
    return {std::move(game.puzzle), cases};
}

Stockpile blocks(int count, Random& random) {
    Stockpile pile{domains::unlock(), {}};
    pile.puzzle->prepare();
    while (std::ssize(pile.cases) < count) {
        const unlock::Instance instance = unlock::random_instance(random, random.between(2, 5), 7);
        const unlock::Reference reference(instance);
        if (const auto answer = reference.solve(reference.start(), 1500)) {
            pile.cases.push_back({std::string(bytes_of(instance.data(), instance.size())), answer->cost});
        }
    }
    return pile;
}

Settings random_settings(const Description& domain, Random& random) {
    Settings settings;
    if (random.below(4) != 0) settings.algorithm = domain.algorithms[random.below(domain.algorithms.size())];
    const bool guided = settings.algorithm != Algorithm::bfs && settings.algorithm != Algorithm::bidirectional;
    if (guided && random.below(2) == 0) settings.heuristic = domain.heuristics[random.between(1, 2)];
    settings.threads = std::array{1, 1, 2, 3, 8}[random.below(5)];
    settings.memory = std::size_t{256} << 10U << random.below(12);
    settings.max_cost = random.below(4) == 0 ? random.below(25) : infinite;
    return settings;
}

/// False if memory ran out, which may happen but must not spoil the bound.
bool expect_right(const Result& result, int cost, Cost limit) {
    if (result.status == Status::out_of_memory) {
        EXPECT_TRUE(cost < 0 || result.cost <= cost);
        return false;
    }
    const Status none = limit == infinite ? Status::unsolvable : Status::over_limit;
    EXPECT_EQ(result.status, cost < 0 || cost > limit ? none : Status::solved);
    EXPECT_TRUE(result.status != Status::solved || result.cost == cost);
    return true;
}

TEST(Soak, RandomMethodsAgreeWithPlainSearches) {
    const int total = soak::instances();
    const int seed = soak::seed();
    Random random(seed);
    const int each = total / 7 + 1;
    std::vector<Stockpile> piles;
    piles.push_back(boards_of(plain::triangle(4), infinite, each, random));
    piles.push_back(boards_of(plain::triangle(6), 15, each, random));
    piles.push_back(boards_of(plain::tiles(3, 3, true), infinite, each, random));
    piles.push_back(boards_of(plain::tiles(2, 4), infinite, each, random));
    piles.push_back(boards_of(plain::tiles(4, 4), 15, each, random));
    piles.push_back(boards_of(plain::tiles(6, 3, true), 14, each, random));
    piles.push_back(blocks(each, random));

    int tried = 0;
    int settled = 0;
    for (const Stockpile& pile : piles) {
        for (std::size_t first = 0; first < pile.cases.size();) {
            const int ranks = random.below(3) == 0 ? random.between(2, 6) : 1;
            const std::size_t count =
                std::min<std::size_t>(random.between(1, ranks > 1 ? 6 : 60), pile.cases.size() - first);
            Batch batch;
            for (std::size_t i = 0; i < count; ++i) batch.instances.add(pile.cases[first + i].instance);
            const Settings settings = random_settings(pile.puzzle->description(), random);
            const Results results = ranks == 1 ? solve(*pile.puzzle, batch, settings)
                                               : simulated::solve_together(ranks, first, *pile.puzzle, batch, settings);
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", from instance " << tried);
            ASSERT_EQ(results.size(), count);
            for (const Result& result : results.list) {
                settled += expect_right(result, pile.cases[first + result.index].cost, *settings.max_cost) ? 1 : 0;
            }
            first += count;
            tried += static_cast<int>(count);
        }
    }
    std::cout << settled << " of " << tried << " instances were settled; the rest ran out of memory\n";
    EXPECT_GT(settled, tried * 7 / 10);
}

}  // namespace
}  // namespace psearch
