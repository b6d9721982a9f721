// What the commands do, done through the library alone.
#include <gmock/gmock.h>

#include "psearch/built_in.hpp"
#include "psearch/domain/reader.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/generation/generate.hpp"
#include "psearch/results/journal/journal_paths.hpp"
#include "psearch/results/pages/pages.hpp"
#include "psearch/results/pages/text_drawing.hpp"
#include "psearch/results/run/join.hpp"
#include "psearch/results/run/solve.hpp"
#include "psearch/results/verification/verify.hpp"
#include "support/fault.hpp"
#include "support/in_folder.hpp"

namespace psearch::results {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Library : public InFolder {
  protected:
    /// The optimal costs of `boards`.
    static constexpr std::string_view answers = "2\n31\n-1\n0\n1\n";

    Library() {
        puzzle->options().set("--size", "3x3");
        puzzle->options().set("--goal", "blank-last");
        puzzle->prepare();
        Reader reader("1 2 3 4 5 6 0 7 8\n8 6 7 2 5 4 3 0 1\n2 1 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 0 8\n",
                      "boards");
        puzzle->read(reader, boards);
        settings.threads = 2;
        settings.memory = 64 << 20;
    }

    RunSummary solve(const OutputRequest& request) const { return solve_to_file(*puzzle, boards, request, settings); }
    Verification verify_text(std::string_view text, const VerifyRequest& request = {}) const {
        ResultReader reader(TextSource(text, "f"));
        return verify(*puzzle, boards, reader, request, settings);
    }
    static auto figures(const RunSummary& run) { return std::tuple(run.end, run.finished, run.resumed); }
    bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }

    const std::unique_ptr<Puzzle> puzzle = domains::tiles();
    Batch boards;
    Settings settings;
    const std::string out = path("out");
};

TEST_F(Library, SolvesToAFileOnlyOnce) {
    const RunSummary first = solve({out});
    EXPECT_EQ(figures(first), std::tuple(RunEnd::complete, 5, 0));
    EXPECT_EQ(first.counts[Status::solved], 4);
    EXPECT_EQ(read("out"), answers);
    EXPECT_FALSE(exists("out.journal"));

    EXPECT_EQ(figures(solve({out})), std::tuple(RunEnd::already_finished, 5, 5));
    EXPECT_EQ(figures(solve({.path = out, .restart = true})), std::tuple(RunEnd::complete, 5, 0));
}

TEST_F(Library, ResumesAStoppedRunPartByPart) {
    std::atomic<bool> stop = true;
    settings.stop = &stop;
    EXPECT_EQ(figures(solve({out})), std::tuple(RunEnd::stopped, 0, 0));
    stop = false;
    EXPECT_EQ(figures(solve({.path = out, .only = Ranges{{1, 3}}})), std::tuple(RunEnd::selection_complete, 2, 0));
    EXPECT_FALSE(exists("out"));

    EXPECT_EQ(join_journals({out, path("so far")}).counts[Status::pending], 3);
    EXPECT_EQ(read("so far"), "pending\n31\n-1\npending\npending\n");

    EXPECT_EQ(figures(solve({out})), std::tuple(RunEnd::complete, 5, 2));
    EXPECT_EQ(read("out"), answers);
}

TEST_F(Library, RetriesWhatRanOutOfMemoryWithMoreAndKeepsAProvedOutput) {
    settings.algorithm = Algorithm::bfs;
    settings.memory = 1 << 20;
    EXPECT_EQ(solve({out}).counts[Status::out_of_memory], 1);
    EXPECT_EQ(solve({out}).resumed, 5);
    settings.memory = 64 << 20;
    EXPECT_EQ(figures(solve({out})), std::tuple(RunEnd::complete, 5, 4));

    settings.memory = 1 << 20;
    EXPECT_EQ(solve({.path = out, .format = {.moves = true}}).end, RunEnd::earlier_output_kept);
    EXPECT_EQ(read("out"), answers);
}

TEST_F(Library, GoesOnFromTheCheckpointOfALongSearch) {
    const std::unique_ptr<Puzzle> large = domains::tiles();
    large->options().set("--size", "5x5");
    large->options().set("--goal", "blank-last");
    large->prepare();
    settings.algorithm = Algorithm::ida;
    settings.heuristic = "manhattan";
    const auto lower_bound_after = [&](double time_limit) {
        settings.time_limit = time_limit;
        const RunSummary run = solve_to_file(*large, generate(*large, {}), {out, {.json = true}}, settings);
        EXPECT_EQ(std::pair(run.counts[Status::timeout], run.resumed), std::pair(1UL, 0UL));
        SavedResult result;
        ResultReader(out).next(result);
        return result.cost;
    };
    const Cost first = lower_bound_after(0.2);
    ASSERT_TRUE(read_journal(path("out.journal"))->checkpoints.contains(0));
    settings.heuristic = "none";  // another method retries the timeout; afresh, it would get nowhere in its instant
    EXPECT_GE(lower_bound_after(1e-4), first);
}

TEST_F(Library, RefusesTheJournalOfAnotherRunAndBadRequests) {
    solve({.path = out, .shard = ShardChoice{0, 2}});
    const std::string journal = read("out.shard-0-of-2");
    settings.max_cost = 10;
    EXPECT_THAT(fault_in([&] { solve({.path = out, .shard = ShardChoice{0, 2}}); }), HasSubstr("--max-cost none"));
    EXPECT_THAT(fault_in([&] { solve({.path = out, .shard = ShardChoice{2, 2}}); }), HasSubstr("no shard 2 of 2"));
    EXPECT_THAT(fault_in([&] { solve({.path = out, .only = Ranges{{0, 6}}}); }), HasSubstr("no instance 6"));
    settings.heuristic = "guess";
    EXPECT_THAT(fault_in([&] { solve({.path = out, .restart = true}); }), HasSubstr("guess"));
    EXPECT_EQ(read("out.shard-0-of-2"), journal);
}

TEST_F(Library, JoinsShardsOnceAllAreThere) {
    solve({.path = out, .shard = ShardChoice{1, 2}});
    EXPECT_EQ(join_journals({out, out}).end, JoinEnd::still_pending);
    EXPECT_FALSE(exists("out"));

    solve({.path = out, .shard = ShardChoice{0, 2}});
    EXPECT_EQ(join_journals({.run = out, .output = path("with moves"), .moves = true}).lacking_moves, 3);
    EXPECT_EQ(join_journals({out, out}).end, JoinEnd::written);
    EXPECT_EQ(read("out"), answers);

    for (const std::string& shard : shard_paths(out)) std::filesystem::remove(shard);
    EXPECT_EQ(solve({out}).end, RunEnd::already_finished);
    EXPECT_EQ(join_journals({out, path("copy")}).end, JoinEnd::copied);
    EXPECT_EQ(read("copy"), answers);
}

TEST_F(Library, VerifiesWhatItWroteInEitherFormat) {
    for (const OutputFormat format : {OutputFormat{.json = true}, OutputFormat{.moves = true}}) {
        solve({.path = out, .format = format, .restart = true});
        ResultReader reader(out);
        const Verification found = verify(*puzzle, boards, reader, {.optimal = true}, settings);
        EXPECT_THAT(found.discrepancies, ElementsAre());
        EXPECT_EQ(std::tuple(found.replayed, found.unproved, found.confirmed), std::tuple(4, 1, 5));
    }
}

TEST_F(Library, FindsWrongAndMissingResults) {
    const auto is = [](DiscrepancyKind kind, std::uint64_t first, std::uint64_t last, const std::string& cause) {
        return testing::FieldsAre(kind, testing::_, first, last, HasSubstr(cause));
    };
    const auto missing = is(DiscrepancyKind::missing, 4, 5, "no result");
    EXPECT_THAT(verify_text("3 R R\n33\n-1\n").discrepancies,
                ElementsAre(is(DiscrepancyKind::wrong, 1, 1, "cost 2, not 3"), missing));
    EXPECT_THAT(verify_text("2 R R\n33\n-1\n", {.optimal = true}).discrepancies,
                ElementsAre(is(DiscrepancyKind::wrong, 2, 2, "the optimum is 31"), missing));
    EXPECT_EQ(verify_text("2 R R\n1 R\n", {.only = Ranges{{4, 5}, {0, 1}}}).replayed, 2);
}

TEST_F(Library, GeneratesTheSameInstancesInMemoryAndInAFile) {
    const GenerateRequest request{.count = 20, .seed = 7, .cost = CostRange{18, 19}};
    const Batch generated = generate(*puzzle, request, settings);
    settings.threads = 1;
    generate_to_file(*puzzle, request, path("boards"), settings);
    const Batch from_file = read_batch(*puzzle, {path("boards")});
    ASSERT_EQ(std::pair(generated.size(), from_file.size()), std::pair(20UL, 20UL));

    const Results solved = psearch::solve(*puzzle, generated, settings);
    for (std::size_t i = 0; i < generated.size(); ++i) {
        EXPECT_EQ(puzzle->write(generated.instances[i]), puzzle->write(from_file.instances[i]));
        EXPECT_THAT(solved.list[i].cost, testing::AnyOf(18, 19));
    }
}

TEST_F(Library, GivesUpOnACostThatNoInstanceHasAndLeavesNoFile) {
    const GenerateRequest request{.cost = CostRange{32, 40}, .tries = 50};
    EXPECT_THAT(fault_in([&] { generate_to_file(*puzzle, request, out, settings); }), HasSubstr("kept 0 of 50"));
    EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Library, DrawsAndCharts) {
    const SolutionFrames found = solve_and_draw(*puzzle, boards, {"boards", 1}, settings);
    EXPECT_THAT(found.moves, ElementsAre("R", "R"));
    EXPECT_THAT(draw_as_text(found, 80, false), testing::StartsWith("boards, instance 1: cost 2, optimal\n"));
    EXPECT_THROW(solve_and_draw(*puzzle, boards, {"boards", 0}, settings), UsageError);

    solve({.path = out, .format = {.json = true}});
    ResultReader saved(out);
    EXPECT_EQ(draw_saved(*puzzle, boards, {"boards", 2}, saved).frames.size(), 32);

    write("stats", statistics_json({}, 1, {{.host = "node7", .activity = {.expanded = 42}}}));
    ResultReader all(out);
    EXPECT_THAT(report_page(all, read_rank_statistics(path("stats"))),
                testing::AllOf(HasSubstr(R"("mostCost":31)"), HasSubstr(R"(["node7",42,)")));
}

}  // namespace
}  // namespace psearch::results
