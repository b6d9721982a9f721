// The visited table beside tbb::concurrent_hash_map: 50 million insertions of 25 million different 64-bit keys, each
// with a cost and a move, into a table that starts empty. Ours takes its locks even on one thread.
#include <benchmark/benchmark.h>
#include <tbb/concurrent_hash_map.h>

#include <algorithm>
#include <random>
#include <thread>
#include <vector>

#include "psearch/kernels/visited_table.hpp"

namespace {

constexpr std::size_t distinct = 25'000'000;

struct Entry {
    std::array<std::uint8_t, 2> cost_bytes;
    std::uint8_t move;

    psearch::Cost cost() const { return psearch::load<std::uint16_t>(cost_bytes.data()); }
};

struct Node {
    std::uint64_t state;

    Entry entry() const { return {{7, 0}, static_cast<std::uint8_t>(state)}; }
};

const std::vector<Node>& offers() {
    static const std::vector<Node> twice_each = [] {
        std::mt19937_64 random(1);  // NOLINT(cert-msc*): the same keys in every run
        std::vector<Node> nodes;
        nodes.reserve(2 * distinct);
        while (nodes.size() < 2 * distinct) nodes.insert(nodes.end(), 2, {random()});
        std::shuffle(nodes.begin(), nodes.end(), random);
        return nodes;
    }();
    return twice_each;
}

template <class Insert>
void on_threads(benchmark::State& state, Insert insert) {
    const std::size_t share = offers().size() / state.range(0);
    std::vector<std::jthread> threads(state.range(0));
    for (std::size_t i = 0; i < threads.size(); ++i) threads[i] = std::jthread(insert, &offers()[i * share], share);
}

void psearch_table(benchmark::State& state) {
    using Table = psearch::VisitedTable<std::uint64_t, Entry>;
    psearch::Memory memory(std::size_t{8} << 30U);
    Table table(memory, static_cast<int>(state.range(0)));
    state.SetItemsProcessed(std::ssize(offers()));
    for ([[maybe_unused]] auto once : state) {
        table.split();
        on_threads(state, [&](const Node* nodes, std::size_t count) {
            constexpr std::size_t group = 1024;  // as in a search
            Table::Scratch scratch(memory);
            psearch::Buffer<Node> buffer(memory);
            for (std::size_t at = 0; at < count; at += group) {
                buffer.clear();
                buffer.append(nodes + at, std::min(group, count - at));
                table.keep_cheaper(buffer, scratch, true);
            }
        });
    }
    if (table.size() != distinct) state.SkipWithError("keys were lost or doubled");
    state.counters["peak_bytes_a_key"] = static_cast<double>(memory.peak()) / distinct;
}

void tbb_concurrent_hash_map(benchmark::State& state) {
    tbb::concurrent_hash_map<std::uint64_t, Entry> table;
    state.SetItemsProcessed(std::ssize(offers()));
    for ([[maybe_unused]] auto once : state) {
        on_threads(state, [&](const Node* nodes, std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) table.insert({nodes[i].state, nodes[i].entry()});
        });
    }
    if (table.size() != distinct) state.SkipWithError("keys were lost or doubled");
}

BENCHMARK(psearch_table)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(tbb_concurrent_hash_map)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
