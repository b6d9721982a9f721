// Move pruning against Dijkstra's algorithm, on puzzles that have nothing to do with sliding tiles.
#include "psearch/heuristics/move_pruning.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <thread>

#include "topspin/topspin.hpp"

namespace psearch {
namespace {

using Pruning = MovePruning<std::uint8_t>;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::uint64_t ample_effort = std::uint64_t{1} << 40U;

template <class S>
Cost price(const S& space, const typename S::State& from, std::uint8_t move) {
    if constexpr (Weighted<S>) return space.cost(from, move);
    return 1;
}

/// The cost of every state within `radius` of the start.
template <class S>
std::map<typename S::State, Cost> dijkstra(const S& space, const typename S::State& start, Cost radius) {
    std::map<typename S::State, Cost> settled;
    std::set<std::pair<Cost, typename S::State>> open{{0, start}};
    while (!open.empty()) {
        const auto nearest = open.extract(open.begin()).value();
        if (!settled.emplace(nearest.second, nearest.first).second) continue;
        space.successors(nearest.second, [&](std::uint8_t move, const typename S::State& next) {
            const Cost cost = nearest.first + price(space, nearest.second, move);
            if (cost <= radius) open.emplace(cost, next);
        });
    }
    return settled;
}

/// Follows every path within `radius` that is not pruned.
template <class S>
struct PrunedPaths {
    PrunedPaths(const S& space, const typename S::State& start, Pruning::Trail trail, Cost radius) {
        follow(space, start, trail, 0, radius);
    }

    void follow(const S& space, const typename S::State& state, Pruning::Trail trail, Cost cost, Cost radius) {
        if (cost > radius) return;
        ++count;
        Cost& least = cheapest.emplace(state, cost).first->second;
        least = std::min(least, cost);
        Pruning::branches(space, state, trail, [&](std::uint8_t move, const auto& next, Pruning::Trail next_trail) {
            follow(space, next, next_trail, cost + price(space, state, move), radius);
        });
    }

    std::size_t count = 0;
    std::map<typename S::State, Cost> cheapest;
};

/// A robot and five boxes. Each move, drawn at random for the robot's place, permutes the boxes and sends the
/// robot to some place, at some cost. Most cannot be undone.
struct RandomRobot {
    static constexpr int places = 3;
    struct State {
        std::array<std::uint8_t, 5> boxes;
        std::uint8_t place;
        bool operator==(const State&) const = default;
        bool operator<(const State& other) const { return bytes_of(*this) < bytes_of(other); }
    };
    using Move = std::uint8_t;
    struct Rule {
        State effect;
        Cost cost;
    };

    RandomRobot(Random& random, Cost dearest) {
        for (std::vector<Rule>& here : rules) {
            for (int moves = random.between(1, 3); moves > 0; --moves) {
                Rule rule{generic(random.between(0, places - 1)), static_cast<Cost>(random.between(1, dearest))};
                std::swap(rule.effect.boxes[random.below(5)], rule.effect.boxes[random.below(5)]);
                here.push_back(rule);
            }
        }
    }

    static State generic(int place) { return {{0, 1, 2, 3, 4}, static_cast<std::uint8_t>(place)}; }
    static int context(const State& state) { return state.place; }
    Cost cost(const State& from, Move move) const { return rules[from.place][move].cost; }

    void successors(const State& state, auto&& visit) const {
        for (Move move = 0; move < rules[state.place].size(); ++move) {
            State next = rules[state.place][move].effect;
            for (std::uint8_t& box : next.boxes) box = state.boxes[box];
            visit(move, next);
        }
    }

    std::array<std::vector<Rule>, places> rules;
};

TEST(MovePruning, KeepsACheapestPathToEveryStateWhateverTheCostsAndContexts) {
    Random random(1);
    std::size_t unpruned_paths = 0;
    std::size_t pruned_paths = 0;
    for (int round = 0; round < 150; ++round) {
        const RandomRobot robot(random, 1 + round % 4);
        const std::vector generic{robot.generic(0), robot.generic(1), robot.generic(2)};
        const Pruning pruning(robot, generic, {1, 2, 4, 5});
        // The real boxes need not be distinct, nor in the generic order.
        RandomRobot::State start = robot.generic(round % robot.places);
        for (std::uint8_t& box : start.boxes) box = random.below(4);

        const auto truth = dijkstra(robot, start, 9);
        const PrunedPaths first(robot, start, pruning.trail(0, start.place), 9);
        const PrunedPaths last(robot, start, pruning.trail(ample_effort, start.place), 9);
        ASSERT_TRUE(first.cheapest == truth && last.cheapest == truth) << "round " << round;
        unpruned_paths += first.count;
        pruned_paths += last.count;
    }
    EXPECT_LT(4 * pruned_paths, unpruned_paths);
}

TEST(MovePruning, LeavesOnePathToEachStateWithinTheLengthThatItKnows) {
    const TopSpin ring;
    const Pruning pruning(ring, {ring.goal()}, {2, 3, 4});
    const PrunedPaths paths(ring, ring.goal(), pruning.trail(ample_effort), 4);
    EXPECT_TRUE(paths.cheapest == dijkstra(ring, ring.goal(), 4));
    EXPECT_EQ(paths.count, paths.cheapest.size());
    EXPECT_GT(PrunedPaths(ring, ring.goal(), pruning.trail(0), 4).count, paths.count);
}

/// A step of 1 costs 1, and a step of 2 costs what it is given.
struct Stairs {
    using State = int;
    using Move = std::uint8_t;
    Cost cost_of_two;

    Cost cost(State /*from*/, Move step) const { return step == 1 ? 1 : cost_of_two; }
    void successors(State state, auto&& visit) const {
        for (const Move step : {1, 2}) visit(step, state + step);
    }
};

std::vector<int> allowed_after(Pruning::Trail trail) {
    std::vector<int> moves;
    Pruning::for_each_move(trail, [&](std::uint8_t move, Pruning::Trail /*next*/) { moves.push_back(move); });
    return moves;
}

TEST(MovePruning, ForbidsTheDearerSequenceEvenIfItIsShorter) {
    const Pruning dear(Stairs{3}, {0}, {2});
    EXPECT_THAT(allowed_after(dear.trail(0)), testing::ElementsAre(1));

    const Pruning fair(Stairs{2}, {0}, {2});
    EXPECT_THAT(allowed_after(fair.trail(0)), testing::ElementsAre(1, 2));
    EXPECT_THAT(allowed_after(&fair.trail(0)->next().front()), testing::ElementsAre(2));
}

TEST(MovePruning, ChoosesItsTierByTheEffortAlone) {
    const TopSpin ring;
    const Pruning pruning(ring, {ring.goal()}, {1, 2});
    // The second tier goes through 1 + 12 + 144 sequences, each for the work of 2.8 expansions.
    const std::uint64_t due = 440;
    const Pruning::Trail first = pruning.trail(0);
    EXPECT_EQ(pruning.trail(due - 1), first);
    EXPECT_NE(pruning.trail(due), first);
    EXPECT_EQ(pruning.trail(due - 1), first);
}

TEST(MovePruning, ThreadsShareWhatOneOfThemLearns) {
    const TopSpin ring;
    const Pruning pruning(ring, {ring.goal()}, {2, 3, 4, 5});
    std::array<Pruning::Trail, 4> trails{};
    {
        std::vector<std::jthread> threads;
        for (Pruning::Trail& trail : trails) threads.emplace_back([&] { trail = pruning.trail(ample_effort); });
    }
    EXPECT_THAT(trails, testing::Each(pruning.trail(ample_effort)));
}

/// The top stair is 3, so no one state stands for all.
struct ShortStairs : Stairs {
    void successors(State state, auto&& visit) const {
        Stairs::successors(state, [&](Move step, State next) {
            if (next <= 3) visit(step, next);
        });
    }
};

struct SteepeningStairs : Stairs {
    Cost cost(State from, Move /*step*/) const { return from + 1; }
};

TEST(MovePruning, RefusesABrokenPromiseThatItCanSee) {
    const auto refuses = [](const char* cause) { return ThrowsMessage<std::logic_error>(HasSubstr(cause)); };
    EXPECT_THAT([] { Pruning(ShortStairs{{2}}, {0}).trail(0); }, refuses("the legal moves"));
    EXPECT_THAT([] { Pruning(SteepeningStairs{{2}}, {0}).trail(0); }, refuses("cost depends"));
    EXPECT_THAT([] { Pruning(Stairs{2}, {0, 1}); }, refuses("must have the context"));
    EXPECT_THAT([] { Pruning(Stairs{2}, {0}, {2, 17}); }, refuses("at most 16"));
    EXPECT_THAT([] { Pruning().trail(0); }, refuses("before it has given"));

    const Pruning endless(Stairs{2}, {0});
    EXPECT_THAT([&] { Pruning::branches(ShortStairs{{2}}, 2, endless.trail(0), AnyVisitor{}); },
                refuses("lacks a move"));
}

/// The example, which can be told to learn nothing.
struct SwitchedTopSpin : TopSpin {
    int learns = 1;
    void options(Options& options) { options.add("--learns", learns, 0, 1, "Whether to prune"); }
    void prepare() {
        TopSpin::prepare();
        if (learns == 0) pruning = {*this, {goal()}, {1}};
    }
};

TEST(MovePruning, SparesIdaMostOfItsWorkOnTopSpinAndKeepsItOptimal) {
    // A ring's distance is where the balls around it and around the goal meet.
    const TopSpin ring;
    const auto near_goal = dijkstra(ring, ring.goal(), 4);
    Random random(2);
    std::string text;
    std::vector<Cost> distances;
    for (int instance = 0; instance < 12; ++instance) {
        const TopSpin::State start = scramble(ring, random, 8);
        Cost distance = infinite;
        for (const auto& [state, cost] : dijkstra(ring, start, 4)) {
            if (near_goal.contains(state)) distance = std::min(distance, cost + near_goal.at(state));
        }
        text += ring.write(start);
        distances.push_back(distance);
    }

    const auto expansions = [&](const char* learns) {
        const auto puzzle = make_puzzle<SwitchedTopSpin>("topspin");
        puzzle->options().set("--learns", learns);
        puzzle->prepare();
        Batch batch;
        Reader reader(text, "rings");
        puzzle->read(reader, batch);
        Settings settings;
        settings.algorithm = Algorithm::ida;
        settings.heuristic = "gap";
        settings.threads = 1;
        std::vector<Cost> costs;
        std::uint64_t total = 0;
        const Results results = solve(*puzzle, batch, settings);
        for (const Result& result : results.list) {
            costs.push_back(result.cost);
            total += result.expanded;
        }
        EXPECT_EQ(costs, distances);
        return total;
    };
    EXPECT_LT(2 * expansions("1"), expansions("0"));
}

}  // namespace
}  // namespace psearch
