// Damaged instances and moves are either read properly or refused in one line that names the place.
#include <gmock/gmock.h>

#include "psearch/built_in.hpp"

#include "psearch/domain/reader.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "support/fault.hpp"
#include "support/mutator.hpp"

namespace psearch {

namespace {

Batch read(const Puzzle& puzzle, std::string_view text) {
    Reader reader(text, "f");
    Batch batch;
    puzzle.read(reader, batch);
    return batch;
}

/// What is accepted must be fit to pose and to draw, and must survive being written and read again.
void fuzz_instances(const std::unique_ptr<Puzzle>& puzzle, std::vector<std::string> samples) {
    puzzle->prepare();
    Random random(1);
    samples.push_back("A title\r\n" + puzzle->heading(2) + puzzle->write(puzzle->generate(random, {})) + "# next\n" +
                      puzzle->write(puzzle->generate(random, {})));
    Player player(*puzzle);
    fuzz(samples, 10000, [&](const std::string& mutant) {
        Batch batch;
        if (!accepts([&] { batch = read(*puzzle, mutant); })) return false;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const std::string text = puzzle->heading(1) + puzzle->write(batch.instances[i]);
            EXPECT_EQ(puzzle->heading(1) + puzzle->write(read(*puzzle, text).instances[0]), text);
            EXPECT_EQ(player.draw(batch.instances[i], "").size(), 1);
        }
        return true;
    });
}

TEST(Fuzz, Triangle) { fuzz_instances(domains::triangle(), {"1\n1,2,0,2,1,2,3,3,3,3,4,4,4,4,4,5,5,5,5,5,5"}); }

TEST(Fuzz, Unlock) { fuzz_instances(domains::unlock(), {"2 1\n0 0\n2 0\n1 0\n", "1\n4 4\n1 1\n-7;9\n-8;9\n"}); }

TEST(Fuzz, Tiles) {
    const std::unique_ptr<Puzzle> tiles = domains::tiles();
    tiles->options().set("--goal", "blank-last");
    fuzz_instances(tiles,
                   {"8 6 7\n2 5 4\n3 0 1\n\n1 2 3\n4 5 6\n0 7 8\n", "12 1 2 3 4 5 6 7 8 0\n13 1 2 3 4 5 6 7 0 8\n"});
}

// Moves come from a results file, and so are input too.
TEST(Fuzz, Moves) {
    const std::unique_ptr<Puzzle> unlock = domains::unlock();
    unlock->prepare();
    const Batch batch = read(*unlock, "2 1\n0 0\n2 0\n1 0\n");
    Player player(*unlock);
    fuzz({"2U 1D 1R 2L"}, 5000,
         [&](const std::string& moves) { return player.replay(batch.instances[0], moves).fault.empty(); });
}

}  // namespace
}  // namespace psearch
