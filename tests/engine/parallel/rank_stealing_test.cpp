#include "psearch/parallel/rank_stealing.hpp"

#include <gtest/gtest.h>

#include "psearch/parallel/local_network.hpp"

namespace psearch {
namespace {

using Paths = std::vector<Path>;
using Kinds = std::vector<SearchMessage::Kind>;

class StealingBetweenRanks : public testing::Test {
  protected:
    struct Rank {
        explicit Rank(Exchange& exchange) : communicator(&exchange) { stealing.begin_superstep(communicator); }

        /// Takes in all messages, and gives their kinds.
        Kinds receive() {
            Kinds kinds;
            while (const std::optional<SearchMessage> message = communicator.mailbox().receive()) {
                kinds.push_back(message->kind);
                for (const Path& task : stealing.receive(*message)) stolen.push_back(task);
            }
            return kinds;
        }

        Communicator communicator;
        RankStealing stealing;
        Paths stolen;
    };

    LocalNetwork network{2};
    Rank thief{network[0]};
    Rank victim{network[1]};
};

TEST_F(StealingBetweenRanks, AThiefHasOneRequestOutUntilItGetsTasks) {
    thief.stealing.request_work();
    thief.stealing.request_work();
    EXPECT_EQ(victim.receive(), Kinds{SearchMessage::steal_request});

    victim.stealing.serve_requests([] { return Paths(); });
    EXPECT_TRUE(victim.stealing.has_requests());
    victim.stealing.serve_requests([] { return Paths{"ab", "ac"}; });
    EXPECT_FALSE(victim.stealing.has_requests());
    EXPECT_EQ(thief.receive(), Kinds{SearchMessage::work});
    EXPECT_EQ(thief.stolen, (Paths{"ab", "ac"}));

    thief.stealing.request_work();
    EXPECT_EQ(victim.receive(), Kinds{SearchMessage::steal_request});
}

TEST_F(StealingBetweenRanks, APassiveVictimRefusesSoThatTheThiefCanAskAgain) {
    thief.stealing.request_work();
    victim.receive();
    victim.stealing.request_work();
    EXPECT_FALSE(victim.stealing.has_requests());
    EXPECT_EQ(thief.receive(), (Kinds{SearchMessage::steal_refusal, SearchMessage::steal_request}));

    thief.stealing.request_work();
    EXPECT_EQ(victim.receive(), (Kinds{SearchMessage::steal_refusal, SearchMessage::steal_request}));
}

TEST_F(StealingBetweenRanks, ANewSuperstepForgetsTheRequestsOfTheLast) {
    thief.stealing.request_work();
    victim.receive();
    for (Rank* rank : {&thief, &victim}) rank->stealing.begin_superstep(rank->communicator);
    EXPECT_FALSE(victim.stealing.has_requests());
    thief.stealing.request_work();
    EXPECT_EQ(victim.receive(), Kinds{SearchMessage::steal_request});
}

}  // namespace
}  // namespace psearch
