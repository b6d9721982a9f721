// The whole protocol, with real solvers as ranks on a network that delays and reorders.
#include <gmock/gmock.h>

#include <random>

#include "psearch/cluster/coordinator/work_distribution.hpp"
#include "psearch/domain/reader.hpp"
#include "psearch/parallel/local_network.hpp"

namespace psearch::domains {
std::unique_ptr<Puzzle> tree();
}

namespace psearch::cluster {
namespace {

using namespace std::chrono_literals;

struct Tree {
    int depth = 0;
    int nap = 0;
};

struct Trial {
    int ranks = 1;
    std::vector<Tree> trees;
    Spread spread = Spread::automatic;
    std::uint64_t seed = 0;
    Settings settings{};
    std::optional<int> signalled_rank{};  // once ten are finished

    JobOutcome outcome{};
    std::vector<Result> results{};
    std::uint64_t done = 0;

    void run() {
        const std::unique_ptr<Puzzle> puzzle = domains::tree();
        puzzle->prepare();
        const auto batch = std::make_shared<Batch>();
        std::string text;
        for (const Tree& tree : trees)
            text += "0 " + std::to_string(tree.depth) + " " + std::to_string(tree.nap) + "\n";
        if (Reader reader(text, "trees"); !trees.empty()) puzzle->read(reader, *batch);

        LocalNetwork orders(ranks, 2ms, seed);
        LocalNetwork searching(ranks, 200us, seed);
        std::vector<std::atomic<bool>> stops(ranks);
        std::vector<std::jthread> others;
        for (int rank = 1; rank < ranks; ++rank) {
            others.emplace_back(
                [&, rank] { Worker(*puzzle, settings, stops[rank], searching[rank]).serve(orders[rank]); });
        }
        Worker own(*puzzle, settings, stops[0], searching[0]);
        results::BatchTracker tracker({{0, trees.size()}},
                                      [&](const Result& result, std::string_view) { results.push_back(result); });
        WorkDistribution distribution(batch, tracker, ranks, {spread, static_cast<std::uint64_t>(ranks / 2)});
        const auto tick = [&] {
            tracker.flush();
            if (signalled_rank && tracker.done() >= 10) stops[*signalled_rank] = true;
        };
        outcome = Coordinator(own, orders[0], {.tick = tick}).run(distribution);
        done = tracker.done();
    }

    void expect_right_so_far() const {
        for (std::size_t i = 0; i < results.size(); ++i) {
            ASSERT_EQ(results[i].index, i);
            ASSERT_EQ(results[i].status, Status::solved) << i;
            ASSERT_EQ(results[i].cost, trees[i].depth) << i;
        }
    }

    void expect_all_solved() {
        SCOPED_TRACE(testing::Message() << ranks << " ranks, " << trees.size() << " instances, seed " << seed);
        run();
        ASSERT_FALSE(outcome.fault) << outcome.fault->message;
        EXPECT_TRUE(outcome.complete);
        EXPECT_EQ(done, trees.size());
        EXPECT_EQ(results.size(), trees.size());
        expect_right_so_far();
    }

    std::ptrdiff_t ranks_that_expanded(std::uint64_t least) const {
        return std::count_if(outcome.ranks.begin(), outcome.ranks.end(),
                             [&](const results::RankStatistics& rank) { return rank.activity.expanded >= least; });
    }
};

std::vector<Tree> random_trees(std::size_t count, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::vector<Tree> trees(count);
    for (Tree& tree : trees) tree = {static_cast<int>(random() % 6), random() % 100 == 0 ? 2 : 0};
    return trees;
}

TEST(Distribution, GivesEveryAnswerOnceAndInOrder) {
    std::uint64_t seed = 0;
    for (const int ranks : {1, 2, 3, 8, 32}) {
        for (const std::size_t count : {0, 1, 5, 100, 2000}) {
            ++seed;
            Trial trial{ranks, random_trees(count, seed), seed % 2 == 0 ? Spread::automatic : Spread::batch, seed};
            trial.settings.threads = 1 + static_cast<int>(seed % 3);
            trial.expect_all_solved();
        }
    }
}

TEST(Distribution, WorksOn256Ranks) {
    Trial{256, random_trees(20'000, 1)}.expect_all_solved();
    Trial{256, random_trees(1, 2), Spread::search}.expect_all_solved();
}

TEST(Distribution, CanGiveAllRanksEveryInstance) {
    Trial{2, random_trees(70, 1), Spread::search}.expect_all_solved();
    Trial{5, random_trees(8, 2), Spread::search}.expect_all_solved();
}

TEST(Distribution, TakesHardInstancesBackFromARankThatSitsOnThem) {
    // Chunks have grown large by the time that one of them gets all the hard ones. Only those expand anything.
    Trial trial{4, std::vector<Tree>(20'000), Spread::batch};
    std::fill_n(trial.trees.begin() + 10'000, 24, Tree{1, 25});
    trial.expect_all_solved();
    EXPECT_EQ(trial.ranks_that_expanded(1), 4);
}

TEST(Distribution, LetsIdleRanksJoinAStraggler) {
    // Without joining, one rank does all of a tree. Each is tried only if the last was over before ranks would join.
    std::ptrdiff_t at_work = 0;
    for (int depth = 24; depth < 30 && at_work < 3; ++depth) {
        Trial trial{3, {{1, 0}, {depth, 0}}};
        trial.settings.algorithm = Algorithm::ida;
        trial.settings.memory = 64 << 20;
        trial.expect_all_solved();
        at_work = trial.ranks_that_expanded(1000);
    }
    EXPECT_EQ(at_work, 3);
}

TEST(Distribution, TriesAllRanksTogetherBeforeGivingUpForMemory) {
    Trial alone{6, {{2, 0}, {19, 0}, {3, 0}}, Spread::batch};
    alone.settings.algorithm = Algorithm::bfs;
    alone.settings.memory = 24 << 20;
    Trial together = alone;
    alone.run();
    EXPECT_EQ(alone.results.at(1).status, Status::out_of_memory);
    together.spread = Spread::automatic;
    together.expect_all_solved();
}

TEST(Distribution, StopsAllRanksWhenOneIsSignalled) {
    for (const Spread spread : {Spread::batch, Spread::search}) {
        for (const int rank : {0, 3}) {
            Trial trial{
                .ranks = 5, .trees = std::vector<Tree>(50'000, {2, 2}), .spread = spread, .signalled_rank = rank};
            trial.run();
            EXPECT_FALSE(trial.outcome.complete);
            EXPECT_FALSE(trial.outcome.fault);
            EXPECT_GE(trial.done, 10);
            trial.expect_right_so_far();
        }
    }
}

TEST(Distribution, ReportsWhatADomainThrows) {
    for (const Spread spread : {Spread::batch, Spread::search}) {
        Trial trial{4, random_trees(60, 3), spread};
        trial.trees[40] = {3, -1};
        trial.run();
        ASSERT_TRUE(trial.outcome.fault);
        EXPECT_THAT(trial.outcome.fault->message, testing::HasSubstr("the tree fell"));
        EXPECT_GT(trial.done, 0);
        trial.expect_right_so_far();
    }
}

TEST(DistributionPolicy, JoinsStragglersOnlyWhereThatHelps) {
    const auto choose = [](const Settings& settings, Spread asked = Spread::automatic) {
        const DistributionPolicy policy = DistributionPolicy::choose(asked, settings, 8, {.cores = 2});
        return std::pair(policy.spread, policy.most_stragglers);
    };
    Settings settings;
    settings.threads = 4;
    EXPECT_THAT(choose(settings), testing::Pair(Spread::automatic, 8)) << "half of the 16 cores";
    settings.time_limit = 60;
    EXPECT_THAT(choose(settings), testing::Pair(Spread::automatic, 1));
    settings.algorithm = Algorithm::dfbnb;
    EXPECT_EQ(choose(settings).first, Spread::batch);
    EXPECT_EQ(choose(settings, Spread::search).first, Spread::search);
}

TEST(RequestSizer, AsksEarlyForWhatATenthOfASecondNeeds) {
    RequestSizer sizer(2);
    Clock::time_point now;
    std::uint64_t size = sizer.next_request(0, now);
    EXPECT_EQ(sizer.next_request(0, now), 0) << "it has asked already";
    std::uint64_t queued = 0;
    for (const std::uint64_t per_second : {1'000'000, 1000}) {
        for (int round = 0; round < 30; ++round) {
            sizer.note_assignment(size);
            queued += size;
            EXPECT_EQ(sizer.next_request(queued, now), 0);
            now += std::chrono::nanoseconds((queued - size / 2) * 1'000'000'000 / per_second);
            queued = size / 2;
            size = sizer.next_request(queued, now);
        }
        EXPECT_NEAR(size, per_second / 10.0, per_second / 100.0);
    }
}

}  // namespace
}  // namespace psearch::cluster
