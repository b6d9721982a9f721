// The protocol between the coordinator on rank 0 and the worker on each rank: orders go out, and reports come back.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/job/fault.hpp"
#include "psearch/results/run/batch_tracker.hpp"
#include "psearch/results/statistics/run_statistics.hpp"

namespace psearch::cluster {

/// A worker starts by solving assigned instances on its own. Any order from `interrupt` on ends that for good.
enum class OrderKind {
    assign,       // solve the items
    assign_last,  // the same, and no more will come
    reclaim,      // return up to `count` instances that are not begun

    interrupt,        // interrupt all searches, and return every instance
    search_together,  // solve each instance of the items in one search with all other ranks
    run_collective,   // make the worker's collective call
    finish,           // send the final report: all is done
    halt,             // stop what is under way, and then send the final report
};

struct Order {
    OrderKind kind = OrderKind::finish;
    /// For `reclaim`, see there. With items, how many more instances the rank can expect later.
    std::uint64_t count = 0;
    std::vector<results::WorkItem> items{};
    /// An instance that runs out of memory is to be returned without a result, for all ranks to try together.
    bool returns_out_of_memory = false;

    // The items' instances are in one of these.
    std::shared_ptr<const Batch> batch{};  // the whole batch, for rank 0's own worker; never sent
    Strings instances{};                   // copies, in the order of the items

    static void fields(auto& self, auto& archive) {
        archive(self.kind, self.count, self.items, self.returns_out_of_memory, self.instances);
    }
};

/// All that has happened on a rank since its last report.
struct Report {
    std::vector<results::Checkpoint> checkpoints;
    std::vector<results::ResultBatch> result_batches;
    std::vector<std::uint64_t> out_of_memory;                // indices; see Order::returns_out_of_memory
    std::optional<std::vector<results::WorkItem>> returned;  // the answer to `reclaim` or `interrupt`
    std::uint64_t requested = 0;                             // instances; it does not ask again until it gets some
    std::uint64_t threads = 0;
    std::vector<std::string> notices;  // for the user
    bool collective_done = false;
    bool stopped = false;  // by a signal
    std::optional<Fault> fault;
    std::optional<results::RankStatistics> final_statistics;  // marks the last report

    static void fields(auto& self, auto& archive) {
        archive(self.checkpoints, self.result_batches, self.out_of_memory, self.returned, self.requested, self.threads,
                self.notices, self.collective_done, self.stopped, self.fault, self.final_statistics);
    }
};

}  // namespace psearch::cluster
