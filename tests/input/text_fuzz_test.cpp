// Damaged instances and results are either read properly or refused in one line that names the place.
#include <gmock/gmock.h>

#include <algorithm>

#include "fault.hpp"
#include "mutator.hpp"
#include "psearch/domain/reader.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "review/digest.hpp"

namespace psearch {

namespace domains {
std::unique_ptr<Puzzle> triangle();
std::unique_ptr<Puzzle> unlock();
std::unique_ptr<Puzzle> tiles();
}  // namespace domains

namespace {

bool accepts(const auto& parse) {
    const std::string fault = fault_in(parse);
    if (fault == "no fault") return true;
    EXPECT_TRUE(fault.starts_with("f:") && std::isdigit(fault[2]) != 0) << fault;
    EXPECT_TRUE(std::none_of(fault.begin(), fault.end(), [](unsigned char byte) { return byte < ' '; })) << fault;
    return false;
}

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

std::vector<std::string> results_samples() {
    return {
        "3 DL UL UR\n-1\ntoo difficult\n0\n", "cost,moves\r\n2,1U,2R\r\nout of memory\r\n",
        R"({"index":1,"id":"9","status":"solved","cost":2,"moves":["DL","UL"],"algorithm":"ida","heuristic":"h","expanded":4,"generated":9,"seconds":0.000002})",
        R"({"index":2,"status":"timeout","lower_bound":44,"seconds":1.5})"};
}

TEST(Fuzz, Results) {
    fuzz(results_samples(), 20000, [](const std::string& mutant) {
        return accepts([&] {
            cli::ResultsReader reader(TextSource(mutant, "f"));
            EXPECT_LE(cli::digest(reader).bars.size(), 120);
        });
    });
}

// A space after the brace sends a line to the general JSON parser, which must see in it what the fast one saw.
TEST(Fuzz, BothWaysToReadJsonAgree) {
    const auto members = [](const std::string& text) {
        cli::SavedResult r;
        cli::ResultsReader(TextSource(text, "f")).next(r);
        return std::tuple(r.index, r.id, r.status, r.cost, r.has_moves, r.moves, r.algorithm, r.heuristic, r.expanded,
                          r.seconds);
    };
    fuzz(results_samples(), 20000, [&](const std::string& mutant) {
        if (!mutant.starts_with('{')) return false;
        const std::string spaced = "{ " + mutant.substr(1);
        const bool accepted = accepts([&] { members(mutant); });
        EXPECT_EQ(accepted, accepts([&] { members(spaced); }));
        if (accepted) {
            EXPECT_EQ(members(mutant), members(spaced));
        }
        return accepted;
    });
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
