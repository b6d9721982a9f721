// Generates a batch, solves it into answers.txt, and verifies that file. Run it again after Ctrl-C, or after a crash,
// and it goes on where it was.
#include <atomic>
#include <csignal>
#include <iostream>
#include <psearch/built_in.hpp>
#include <psearch/results/generation/generate.hpp>
#include <psearch/results/run/solve.hpp>
#include <psearch/results/verification/verify.hpp>

namespace results = psearch::results;

namespace {
std::atomic<bool> stop;
}

int main() {
    const auto puzzle = psearch::domains::tiles();
    puzzle->options().set("--size", "4x4");
    puzzle->options().set("--goal", "blank-last");
    puzzle->prepare();

    psearch::Settings settings;
    settings.threads = 2;
    settings.stop = &stop;
    std::signal(SIGINT, [](int) { stop = true; });

    const psearch::Batch batch = results::generate(*puzzle, {.count = 1000, .seed = 7, .scramble = 30});

    const results::OutputRequest output{.path = "answers.txt", .format = {.moves = true}};
    const results::RunSummary run = results::solve_to_file(*puzzle, batch, output, settings);
    std::cout << run.finished << " of " << run.instances << " finished, " << run.resumed << " by earlier runs\n";
    if (run.end == results::RunEnd::stopped) return 75;

    results::ResultReader answers("answers.txt");
    const results::Verification found = results::verify(*puzzle, batch, answers);
    std::cout << found.replayed << " replayed, " << found.discrepancies.size() << " discrepancies\n";
    return found.discrepancies.empty() ? 0 : 1;
}
