// Solves a batch from C++, with limits, and stops early on Ctrl-C.
#include <psearch/built_in.hpp>
#include <psearch/reader.hpp>
#include <psearch/solver.hpp>

#include <atomic>
#include <csignal>
#include <iostream>

namespace {
std::atomic<bool> stop;
}

int main() {
    const auto puzzle = psearch::domains::tiles();
    puzzle->options().set("--goal", "blank-last");
    puzzle->prepare();

    psearch::Batch batch;
    psearch::Reader reader("1 2 3 4 5 6 0 7 8\n8 6 7 2 5 4 3 0 1\n2 1 3 4 5 6 7 8 0\n", "boards");
    puzzle->read(reader, batch);

    psearch::Settings settings;
    settings.threads = 2;
    settings.memory = 256 << 20;
    settings.time_limit = 10;
    settings.stop = &stop;
    std::signal(SIGINT, [](int) { stop = true; });

    const psearch::Results results = psearch::solve(*puzzle, batch, settings);
    for (std::size_t i = 0; i < results.size(); ++i) {
        const psearch::Result& result = results.list[i];
        std::cout << psearch::name_of(result.status);
        if (result.status == psearch::Status::solved) std::cout << " in " << result.cost << ": " << results.moves[i];
        std::cout << '\n';
    }
}
