// Every bound and every choice of moves, against exhaustive distances.
#include <gtest/gtest.h>

#include <cmath>

#include "reference.hpp"
#include "unlock/state_space.hpp"

namespace psearch::unlock {
namespace {

using EightPieces = UnlockSpace<8>;

struct Coverage {
    int states = 0;
    int exact = 0;    // where operator counting refutes every smaller allowance
    int reduced = 0;  // where stubborn sets leave out a legal move
};

MoveSet legal_moves(const EightPieces& space, const EightPieces::State& state) {
    MoveSet moves = 0;
    space.successors(state, [&](Move move, const EightPieces::State&) { moves |= only(move); });
    return moves;
}

void check_state(const EightPieces& plain, const EightPieces& sharp, const EightPieces::State& state,
                 Reference::Answer truth, Coverage& coverage) {
    ASSERT_EQ(plain.is_goal(state), truth.cost == 0);
    if (truth.cost <= 0) return;
    ASSERT_LE(plain.heuristic(state), truth.cost);
    ASSERT_LE(sharp.heuristic(state), truth.cost);
    ++coverage.states;
    for (Cost allowance = 1; allowance <= truth.cost + 2; ++allowance) {
        for (const bool selective : {false, true}) {
            MoveSet moves = 0;
            const Finding finding =
                sharp.deliberate(state, {allowance, selective, [] { return false; }},
                                 [&](Move move, const EightPieces::State&) { moves |= only(move); });
            ASSERT_GT(finding.next, allowance);
            ASSERT_TRUE((moves & truth.first_moves) != 0 || finding.next <= truth.cost) << "allowance " << allowance;
            coverage.exact += !selective && allowance == truth.cost - 1 && moves == 0;
            coverage.reduced += allowance == truth.cost && moves != legal_moves(plain, state);
        }
    }
}

/// Checks the states of a walk that mixes optimal and random moves.
void check_instance(const Instance& instance, Random& random, Coverage& coverage) {
    SCOPED_TRACE(write_instance(instance));
    Memory memory(std::size_t{1} << 30U);
    EightPieces plain;
    EightPieces sharp;
    plain.set(instance);
    sharp.set(instance);
    ASSERT_TRUE(sharp.sharpen(HUGE_VAL, memory));
    const Reference reference(instance);
    Reference::Places places = reference.start();
    EightPieces::State state{};
    for (int step = 0; step < 6; ++step) {
        MoveSet legal = 0;
        for (int move = 0; move < 4 * count_pieces(instance); ++move)
            legal |= reference.after(places, move) ? only(move) : 0;
        ASSERT_EQ(legal_moves(plain, state), legal);
        const auto truth = reference.solve(places, 2500);
        if (!truth || legal == 0) return;
        ASSERT_NO_FATAL_FAILURE(check_state(plain, sharp, state, *truth, coverage));

        std::vector<Move> choices;
        for_each_move(truth->cost > 1 && random.below(2) == 0 ? truth->first_moves : legal,
                      [&](Move move) { choices.push_back(move); });
        const Move move = choices[random.below(choices.size())];
        ASSERT_TRUE(plain.play(state, move));
        places = reference.after(places, move).value_or(places);
    }
}

class BoundsOfPieces : public testing::TestWithParam<int> {};

TEST_P(BoundsOfPieces, NeverLoseAnOptimalSolution) {
    const int pieces = GetParam();
    Random random(pieces);
    Coverage coverage;
    for (int round = 0; round < 70 && !HasFailure(); ++round) {
        const int side = pieces <= 3 ? 8 : 6;
        check_instance(round % 3 == 0 ? scattered(random, pieces, 5) : random_instance(random, pieces, side), random,
                       coverage);
    }
    EXPECT_GT(coverage.states, 50);
    EXPECT_GT(coverage.exact, coverage.states / 3);
    EXPECT_TRUE(pieces <= 3 || coverage.reduced > coverage.states / 2) << coverage.reduced << " of " << coverage.states;
}

INSTANTIATE_TEST_SUITE_P(Unlock, BoundsOfPieces, testing::Values(2, 3, 4, 5, 6));

TEST(Bounds, OfTheManualsWorkedExample) {
    const Instance instance = drawn({"AAAAA", ".BAC.", "AAAAA"});
    const Reference reference(instance);
    EXPECT_EQ(reference.solve(reference.start(), 5000).value_or(Reference::Answer{}).cost, 4);

    Memory memory(std::size_t{1} << 30U);
    LowerBounds bounds;
    bounds.set(instance, memory);
    bounds.build_tables(HUGE_VAL, memory);
    EXPECT_EQ(bounds.table({0, 1}).distance({}), 2);
    EXPECT_EQ(bounds.table({0, 2}).distance({}), 2);
    EXPECT_EQ(bounds.table({1, 2}).distance({}), 0);

    UnlockSpace<3> space;
    space.set(instance);
    EXPECT_EQ(space.heuristic({}), 2);
    space.sharpen(HUGE_VAL, memory);
    int visited = 0;
    const auto ask = [&](Cost allowance) {
        return space.deliberate({}, {allowance, true, [] { return false; }}, [&](Move, const auto&) { ++visited; });
    };
    EXPECT_EQ(ask(2).next, 4);
    EXPECT_EQ(visited, 0);
    ask(4);
    EXPECT_EQ(visited, 2);
}

TEST(Bounds, TriplesNeverOverestimateAndOftenKnowMoreThanPairs) {
    Random random(7);
    int better = 0;
    for (int round = 0; round < 60; ++round) {
        const Instance instance = random_instance(random, 3, 9);
        const auto shapes = shapes_of(instance);
        std::vector<PairTable> pairs(3);
        std::vector<std::int16_t> spare;
        for_each_pair(3, [&](Pair pair) { pairs[pair.index()].fill(shapes[pair.first], shapes[pair.second], spare); });
        const Reference reference(instance);
        const auto truth = reference.solve(reference.start(), 5000);
        if (!truth) continue;

        TripleTable triple({round % 3, (round + 1) % 3, (round + 2) % 3}, pairs);
        triple.fill(pairs);
        const Cost distance = triple.distance(std::array<Offset, 3>{});
        EXPECT_LE(distance, truth->cost < 0 ? infinite : truth->cost) << write_instance(instance);
        better +=
            distance > bound_from_three_pairs(pairs[0].distance({}), pairs[1].distance({}), pairs[2].distance({}));
    }
    EXPECT_GT(better, 10);
}

TEST(Bounds, ATripleAddsToTheOperatorCountsOfTheOtherPieces) {
    Random random(8);
    Memory memory(std::size_t{1} << 30U);
    const Instance easy = drawn({"AAB", "ACB", "ABB"});
    const auto cost_of = [](const Instance& instance) {
        const Reference reference(instance);
        return reference.solve(reference.start(), 5000).value_or(Reference::Answer{}).cost;
    };
    int decisive = 0;
    for (int round = 0; round < 100; ++round) {
        const Instance triple = random_instance(random, 3, 9);
        const int own = cost_of(triple);
        if (own < 8) continue;
        const int total = own + cost_of(easy);
        EightPieces space;
        space.set(joined(triple, easy, 50, 50));
        space.sharpen(HUGE_VAL, memory);
        const auto admits = [&](Cost allowance) {
            bool any_move = false;
            space.deliberate({}, {allowance, true, [] { return false; }}, [&](Move, const auto&) { any_move = true; });
            return any_move;
        };
        EXPECT_TRUE(admits(total)) << write_instance(triple);
        decisive += !admits(total - 1);
    }
    EXPECT_GT(decisive, 10);
}

TEST(Bounds, AnInterruptedInquiryGivesItsAllowanceBack) {
    Random random(3);
    Memory memory(std::size_t{1} << 30U);
    int interrupted = 0;
    for (int round = 0; round < 5; ++round) {
        UnlockSpace<16> space;
        space.set(random_instance(random, 16, 16));
        space.sharpen(0.01, memory);
        bool asked = false;
        const Finding finding = space.deliberate({}, {35, true, [&] { return asked = true; }},
                                                 [&](Move, const UnlockSpace<16>::State&) { EXPECT_FALSE(asked); });
        EXPECT_EQ(finding.next == 35, asked);
        interrupted += asked;
    }
    EXPECT_GT(interrupted, 0);
}

TEST(Bounds, TablesAreChargedAndALackOfMemoryOnlyLeavesThemOut) {
    Random random(1);
    const Instance instance = random_instance(random, 5, 10);
    Memory none(0);
    Memory plenty(std::size_t{1} << 30U);
    EightPieces space;
    space.set(instance);
    EXPECT_FALSE(space.sharpen(HUGE_VAL, none));
    EXPECT_FALSE(space.deliberates());
    EXPECT_TRUE(space.sharpen(HUGE_VAL, plenty));
    EXPECT_LT(plenty.available(), plenty.limit());
    space.set(instance);
    EXPECT_FALSE(space.deliberates());
    EXPECT_EQ(plenty.available(), plenty.limit());
}

}  // namespace
}  // namespace psearch::unlock
