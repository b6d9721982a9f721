// Runs a collective action on simulated ranks, whose messages are delayed and reordered.
#pragma once

#include <mutex>
#include <thread>
#include <vector>

#include "psearch/parallel/local_network.hpp"
#include "psearch/solver/solver.hpp"

namespace simulated {

struct Recorder : psearch::Listener {
    void finished(psearch::Results more) override {
        const std::lock_guard held(mutex);
        for (std::size_t i = 0; i < more.size(); ++i) results.add(more.list[i], more.moves[i]);
    }
    void advanced(std::uint64_t /*index*/, psearch::Cost /*lower_bound*/, const std::string& bytes) override {
        const std::lock_guard held(mutex);
        checkpoint = bytes;
    }

    std::mutex mutex;
    psearch::Results results;
    std::string checkpoint;
};

/// `action(solver, exchange)` runs on a thread for each rank.
template <class Action>
void on_ranks(int ranks, std::uint64_t seed, const psearch::Puzzle& puzzle, const psearch::Settings& settings,
              Action action) {
    psearch::LocalNetwork network(ranks, std::chrono::microseconds(seed % 3 * 60), seed);
    std::vector<std::jthread> threads;
    threads.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
        threads.emplace_back([&, rank] {
            psearch::Solver solver(puzzle, settings);
            action(solver, network[rank]);
        });
    }
}

/// Each instance in turn, by one search over all ranks.
inline psearch::Results solve_together(int ranks, std::uint64_t seed, const psearch::Puzzle& puzzle,
                                       psearch::Batch instances, const psearch::Settings& settings) {
    const auto batch = std::make_shared<const psearch::Batch>(std::move(instances));
    Recorder recorder;
    on_ranks(ranks, seed, puzzle, settings, [&](psearch::Solver& solver, psearch::Exchange& exchange) {
        for (std::size_t i = 0; i < batch->size(); ++i)
            solver.solve_together({batch, i, i + 1, i, {}}, exchange, recorder);
    });
    return std::move(recorder.results);
}

}  // namespace simulated
