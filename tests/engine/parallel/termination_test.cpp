// Scripted waves, for the interleavings that are too rare to leave to random schedules.
#include "psearch/parallel/termination.hpp"

#include <gtest/gtest.h>

#include "psearch/parallel/local_network.hpp"

namespace psearch {
namespace {

using enum TerminationDetector::RankState;

class Termination : public testing::Test {
  protected:
    struct Rank {
        explicit Rank(Exchange& exchange) : number(exchange.rank()), mailbox(exchange) {}

        int number;
        Mailbox mailbox;
        TerminationDetector detector{mailbox};
    };

    static void pass_work(Rank& from, Rank& to) {
        from.mailbox.send(to.number, SearchMessage::work);
        EXPECT_TRUE(to.mailbox.receive());
    }

    /// For a wave that the root has joined: the leaf joins it as passive, and both learn the result.
    void complete_wave(TerminationDetector::RankState root_state, bool leaf_is_halted = false) {
        leaf.detector.poll(passive, leaf_is_halted);
        EXPECT_FALSE(root.mailbox.receive());
        root.detector.poll(root_state, false);
        EXPECT_FALSE(leaf.mailbox.receive());
        leaf.detector.poll(passive, leaf_is_halted);
        EXPECT_EQ(root.detector.terminated(), leaf.detector.terminated());
    }

    void passive_wave(bool leaf_is_halted = false) {
        root.detector.poll(passive, false);
        complete_wave(passive, leaf_is_halted);
    }

    LocalNetwork network{2};
    Rank root{network[0]};
    Rank leaf{network[1]};
};

TEST_F(Termination, TakesTwoQuietWaves) {
    pass_work(root, leaf);
    passive_wave();
    EXPECT_FALSE(root.detector.terminated());
    passive_wave();
    EXPECT_TRUE(root.detector.terminated());
    EXPECT_FALSE(root.detector.any_halted());
}

TEST_F(Termination, TellsEveryRankOfAHalt) {
    passive_wave(/*leaf_is_halted=*/true);
    EXPECT_TRUE(root.detector.any_halted());
    EXPECT_TRUE(leaf.detector.any_halted());
}

TEST_F(Termination, IsNotFooledByWavesThatOnlyLookQuiet) {
    for (int wave = 0; wave < 3; ++wave) {
        // The root joins as passive, and then gets work. The leaf's counts balance by the time that it joins.
        root.detector.poll(passive, false);
        pass_work(leaf, root);
        pass_work(root, leaf);
        complete_wave(active);
        EXPECT_FALSE(root.detector.terminated());
        pass_work(root, leaf);
    }
}

}  // namespace
}  // namespace psearch
