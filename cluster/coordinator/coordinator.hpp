// Rank 0's side of the protocol: the loop that takes reports and sends orders. Whatever happens, it ends only when
// every worker has sent its final report.
#pragma once

#include <functional>
#include <set>

#include "psearch/base/backoff.hpp"
#include "psearch/cluster/transport/ordered_channel.hpp"
#include "psearch/cluster/worker/worker.hpp"

namespace psearch::cluster {

class Coordinator;

/// Decides what the workers do. The coordinator itself deals only with their end, their faults and their notices.
class Workload {
  public:
    virtual ~Workload() = default;

    /// Sends the orders that are due. False when all is done. Not called once the job is being stopped.
    virtual bool send_orders(Coordinator& coordinator) = 0;
    virtual void take_report(int rank, Report& report) = 0;
};

/// Has every worker make its collective call once.
class CollectiveWorkload final : public Workload {
  public:
    bool send_orders(Coordinator& coordinator) override;
    void take_report(int /*rank*/, Report& report) override { ranks_done_ += report.collective_done ? 1 : 0; }

  private:
    bool has_ordered_ = false;
    int ranks_done_ = 0;
};

struct CoordinatorHooks {
    /// After each round of reports, and at least ten times a second.
    std::function<void()> tick = [] {};
    /// Once for each text, however many ranks send it.
    std::function<void(const std::string&)> notice = [](const std::string&) {};
    /// At the first fault, before the workers are stopped.
    std::function<void(const Fault&)> failed = [](const Fault&) {};
};

struct JobOutcome {
    bool complete = false;  // the workload came to its end, before any stop or fault
    std::optional<Fault> fault;
    std::vector<results::RankStatistics> ranks;
};

class Coordinator {
  public:
    /// Rank 0 searches too: `own_worker` is called directly, and the others through the exchange.
    Coordinator(Worker& own_worker, Exchange& exchange, CoordinatorHooks hooks = {});

    /// What the workload or a hook throws becomes the outcome's fault.
    JobOutcome run(Workload& workload);

    // For the workload.
    int size() const { return channel_.exchange().size(); }
    void send(int rank, const Order& order);
    void send_to_all(const Order& order);

  private:
    void take_report(Workload& workload, int rank, Report report);
    /// Sends all workers `finish` or `halt`, unless they have had one of those.
    void end_workers(OrderKind how);
    void fail(const Fault& fault);
    /// For calls of the workload and the hooks. After one has thrown their state is unknown, so no more are made.
    void guarded(const std::function<void()>& action);

    Worker& own_worker_;
    OrderedChannel channel_;
    CoordinatorHooks hooks_;
    Backoff backoff_{Backoff::sleeping};
    JobOutcome outcome_;
    std::set<std::string> notices_;
    int final_reports_ = 0;
    bool is_ending_ = false;
    bool has_thrown_ = false;
};

}  // namespace psearch::cluster
