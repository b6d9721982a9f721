#include "psearch/cluster/foreman.hpp"

namespace psearch::cluster {

bool Performance::direct(Foreman& foreman) {
    if (!std::exchange(ordered_, true)) foreman.order_all({.kind = Order::Kind::perform});
    return performed_ < foreman.size();
}

Foreman::Foreman(Worker& own, Exchange& dealing, Hooks hooks) : own_(own), channel_(dealing), hooks_(std::move(hooks)) {
    outcome_.ranks.resize(size());
}

void Foreman::guarded(const std::function<void()>& action) {
    if (is_broken_) return;
    const std::optional<Fault> fault = Fault::in(action);
    is_broken_ = fault.has_value();
    if (fault) fail(*fault);
}

Outcome Foreman::run(Plan& plan) {
    constexpr std::chrono::milliseconds pause_alone{20};
    while (true) {
        if (std::optional<Report> report = own_.report()) hear(plan, 0, std::move(*report));
        const bool heard = size() > 1 && channel_.receive<Report>(
                                             [&](int rank, Report report) { hear(plan, rank, std::move(report)); });
        guarded([&] {
            outcome_.complete |= !is_ending_ && !plan.direct(*this);
            if (outcome_.complete) end(Order::Kind::dismiss);
            hooks_.turn();
        });
        if (gone_ == size()) break;
        if (!heard) own_.wait(size() > 1 ? backoff_.next() : pause_alone);
    }
    outcome_.ranks[0].activity.bytes_sent += channel_.bytes_sent();
    return outcome_;
}

void Foreman::hear(Plan& plan, int rank, Report report) {
    if (report.fault) fail(*report.fault);
    if (report.stopped) end(Order::Kind::halt);
    if (report.farewell) {
        outcome_.ranks[rank] = *report.farewell;
        ++gone_;
    }
    guarded([&] {
        for (const std::string& notice : report.notices) {
            if (notices_.insert(notice).second) hooks_.notice(notice);
        }
        plan.hear(rank, report);
    });
}

void Foreman::order(int rank, const Order& order) {
    if (rank == 0) {
        own_.obey(order);
    } else {
        channel_.send(rank, order);
    }
    backoff_.reset();
}

void Foreman::order_all(const Order& order) {
    for (int rank = size() - 1; rank >= 0; --rank) this->order(rank, order);
}

void Foreman::end(Order::Kind how) {
    if (!std::exchange(is_ending_, true)) order_all({.kind = how});
}

void Foreman::fail(const Fault& fault) {
    if (outcome_.fault) return;
    outcome_.fault = fault;
    hooks_.failed(fault);
    end(Order::Kind::halt);
}

}  // namespace psearch::cluster
