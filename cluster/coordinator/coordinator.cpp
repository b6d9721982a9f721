#include "psearch/cluster/coordinator/coordinator.hpp"

namespace psearch::cluster {

bool CollectiveWorkload::send_orders(Coordinator& coordinator) {
    if (!std::exchange(has_ordered_, true)) coordinator.send_to_all({.kind = OrderKind::run_collective});
    return ranks_done_ < coordinator.size();
}

Coordinator::Coordinator(Worker& own_worker, Exchange& exchange, CoordinatorHooks hooks)
    : own_worker_(own_worker), channel_(exchange), hooks_(std::move(hooks)) {
    outcome_.ranks.resize(size());
}

void Coordinator::guarded(const std::function<void()>& action) {
    if (has_thrown_) return;
    const std::optional<Fault> fault = fault_of(action);
    has_thrown_ = fault.has_value();
    if (fault) fail(*fault);
}

JobOutcome Coordinator::run(Workload& workload) {
    constexpr std::chrono::milliseconds pause_alone{20};  // with no other ranks there is no exchange to poll
    while (true) {
        if (std::optional<Report> report = own_worker_.next_report()) take_report(workload, 0, std::move(*report));
        const bool received = size() > 1 && channel_.receive<Report>([&](int rank, Report report) {
            take_report(workload, rank, std::move(report));
        });
        guarded([&] {
            outcome_.complete |= !is_ending_ && !workload.send_orders(*this);
            if (outcome_.complete) end_workers(OrderKind::finish);
            hooks_.tick();
        });
        if (final_reports_ == size()) break;
        if (!received) own_worker_.wait(size() > 1 ? backoff_.next() : pause_alone);
    }
    outcome_.ranks[0].activity.bytes_sent += channel_.bytes_sent();
    return outcome_;
}

void Coordinator::take_report(Workload& workload, int rank, Report report) {
    if (report.fault) fail(*report.fault);
    if (report.stopped) end_workers(OrderKind::halt);
    if (report.final_statistics) {
        outcome_.ranks[rank] = *report.final_statistics;
        ++final_reports_;
    }
    guarded([&] {
        for (const std::string& notice : report.notices) {
            if (notices_.insert(notice).second) hooks_.notice(notice);
        }
        workload.take_report(rank, report);
    });
}

void Coordinator::send(int rank, const Order& order) {
    if (rank == 0) {
        own_worker_.handle(order);
    } else {
        channel_.send(rank, order);
    }
    backoff_.reset();
}

void Coordinator::send_to_all(const Order& order) {
    // Rank 0 is last, so that its own search does not delay the messages.
    for (int rank = size() - 1; rank >= 0; --rank) send(rank, order);
}

void Coordinator::end_workers(OrderKind how) {
    if (!std::exchange(is_ending_, true)) send_to_all({.kind = how});
}

void Coordinator::fail(const Fault& fault) {
    if (outcome_.fault) return;
    outcome_.fault = fault;
    hooks_.failed(fault);
    end_workers(OrderKind::halt);
}

}  // namespace psearch::cluster
