#include "scenario.hpp"

#include <algorithm>
#include <initializer_list>
#include <sstream>

namespace psearch::simulation {
namespace {

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
    return choices.begin()[random.below(choices.size())];
}

/// From a chain, whose one busy worker is the hard case for termination, to a bush that keeps all workers busy.
ItemTree random_tree(Random& random, int size) {
    ItemTree tree;
    tree.children.resize(size);
    const int reach = one_of(random, {2, 4, size, size});
    for (int item = 1; item < size; ++item) {
        tree.children[item - 1 - random.below(std::min(item, reach))].push_back(item);
    }
    for (int left = one_of(random, {0, 0, 1, 2}); left > 0; --left) tree.halting.push_back(random.below(size));
    return tree;
}

Fault random_fault(Random& random, int ranks) {
    using enum Exception;
    Fault fault;
    fault.site = static_cast<Site>(random.below(site_names.size()));
    fault.rank = random.below(4) == 0 ? Fault::every_rank : random.below(ranks);
    const bool is_frequent = fault.site == Site::exchange || fault.site == Site::allocation;
    fault.passage = random.below(std::size_t{2} << random.below(is_frequent ? 10 : 5));
    fault.repeats = one_of(random, {1, 1, 2, 5});
    fault.exception = one_of(random, {bad_alloc, bad_alloc, runtime_error, not_std_exception});
    return fault;
}

}  // namespace

Scenario random_scenario(std::uint64_t seed) {
    using enum WorkloadKind;
    Random random(~seed);  // the scheduler draws from the seed itself
    Scenario scenario;
    scenario.seed = seed;
    scenario.workload =
        one_of(random, {hash_distributed, hash_distributed, task_stealing, task_stealing, frontier, traversal});
    scenario.threads.resize(random.between(1, one_of(random, {3, 4, 5, 12})));
    const int most_threads = one_of(random, {1, 2, 4, 4});
    for (int& threads : scenario.threads) threads = random.between(1, most_threads);
    scenario.tree = random_tree(random, random.between(1, one_of(random, {10, 30, 80})));
    scenario.longest_item = one_of<Duration>(random, {2us, 50us, 500us});
    scenario.limited_supersteps = one_of(random, {0, 0, 1, 3});
    scenario.timing = {one_of<Duration>(random, {500ns, 5us, 30us}), one_of(random, {30, 300, 3000}),
                       one_of<Duration>(random, {200us, 3ms})};
    scenario.network = {one_of<Duration>(random, {0us, 30us, 300us}),
                        one_of<std::size_t>(random, {0, 2 << 20, 8 << 20})};
    for (int left = one_of(random, {0, 0, 1, 1, 2, 4}); left > 0; --left) {
        scenario.faults.push_back(random_fault(random, scenario.ranks()));
    }
    return scenario;
}

Scenario small_scenario(std::uint64_t seed, WorkloadKind workload, int ranks) {
    Scenario scenario;
    scenario.seed = seed;
    scenario.workload = workload;
    scenario.threads.assign(ranks, 3);
    scenario.tree = {{{1, 2, 3, 4}, {5, 6}, {7}, {}, {8, 9, 10, 11}, {}, {}, {}, {}, {}, {}, {}}, {2}};
    scenario.longest_item = 100us;
    scenario.timing = {20us, 1000, 500us};
    scenario.network = {30us, 2 << 20};
    return scenario;
}

std::string describe(const Scenario& scenario) {
    constexpr std::array workloads{"hash_distributed", "task_stealing", "frontier", "traversal"};
    constexpr std::array exceptions{"bad_alloc", "runtime_error", "not_std_exception"};
    std::ostringstream text;
    text << "seed " << scenario.seed << ": " << workloads[static_cast<int>(scenario.workload)] << " with "
         << scenario.tree.size() << " items; threads by rank:";
    for (const int threads : scenario.threads) text << ' ' << threads;
    for (const Fault& fault : scenario.faults) {
        text << "\n  " << fault.repeats << " x " << exceptions[static_cast<int>(fault.exception)] << " from passage "
             << fault.passage << " of " << site_names[static_cast<int>(fault.site)] << " on "
             << (fault.rank == Fault::every_rank ? "every rank" : "rank " + std::to_string(fault.rank));
    }
    return text.str();
}

}  // namespace psearch::simulation
