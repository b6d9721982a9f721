// Everything that decides a simulated job. The same scenario always gives the same schedule.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fault_injector.hpp"
#include "scheduler.hpp"
#include "simulated_network.hpp"

namespace psearch::simulation {

/// The unit of work: a node of a random tree, whose root is 0. A search must process each item once.
using Item = std::uint16_t;

struct ItemTree {
    std::vector<std::vector<Item>> children;  // by item
    std::vector<Item> halting;                // the worker that processes one of these halts the superstep

    std::size_t size() const { return children.size(); }
};

enum class WorkloadKind : std::uint8_t { hash_distributed, task_stealing, frontier, traversal };

struct Scenario {
    std::uint64_t seed = 0;
    WorkloadKind workload = WorkloadKind::hash_distributed;
    std::vector<int> threads;  // by rank
    ItemTree tree;
    Duration longest_item{};     // the time to process one
    int limited_supersteps = 0;  // so many of a search's first supersteps have budgets that may run out
    Scheduler::Timing timing;
    SimulatedNetwork::Conditions network;
    std::vector<Fault> faults;

    int ranks() const { return static_cast<int>(threads.size()); }
};

/// With up to 12 ranks, which gives the reduction tree two levels. Two in three have faults.
Scenario random_scenario(std::uint64_t seed);
/// Without faults, and short enough to be repeated for each point at which one could strike.
Scenario small_scenario(std::uint64_t seed, WorkloadKind workload, int ranks);

std::string describe(const Scenario& scenario);

}  // namespace psearch::simulation
