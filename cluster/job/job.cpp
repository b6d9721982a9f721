#include "psearch/cluster/job/job.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <set>

#include "psearch/base/backoff.hpp"
#include "psearch/base/serialization.hpp"
#include "psearch/cluster/launch/system_values.hpp"
#include "psearch/domain/types.hpp"

namespace psearch::cluster {

Job::Job(const Launch& launch) : launch_(launch) {
    if (launch.uses_mpi && !Transport::is_built_in() && environment("PSEARCH_MPI") == "on") {
        throw UsageError("PSEARCH_MPI is on, but this psearch was built without MPI");
    }
    // Free memory is read before the ranks of a host wait for each other, and so before any of them takes some.
    const HostLimits limits = HostLimits::read();
    const Cores own = own_cores();
    if (launch.uses_mpi) transport_ = Transport::connect();
    open_exchanges();
    const std::size_t tasks = std::max<std::size_t>(launch.tasks_on_host, 1);
    grant_ = Grant::share(limits, own, transport_ ? transport_->all_gather_on_host(own) : std::vector(tasks, own));
}

void Job::open_exchanges() {
    if (!transport_) loopback_ = std::make_unique<LocalNetwork>(1);
    for (Exchange** exchange : {&control_, &distribution_, &search_}) {
        *exchange = transport_ ? &transport_->open() : &(*loopback_)[0];
    }
}

void Job::split_if_shards_differ(const std::string& shard) {
    if (launch_.launcher != Launcher::srun || size() == 1) return;
    const std::vector<std::string> shards = rendezvous(shard);
    const std::set<std::string> distinct(shards.begin(), shards.end());
    const bool are_all_different = std::ssize(distinct) == size() && !distinct.contains("");
    if (!deserialize<bool>(rendezvous(serialize(are_all_different)).front())) return;  // only rank 0 saw them all

    transport_.reset();
    launch_ = launch_.alone();
    open_exchanges();
}

void Job::abort(const Fault& fault) const {
    if (!transport_) fault.raise();
    control_->abort(fault.on_rank(rank()).message);
    std::abort();
}

void Job::require_connection() const {
    // Under a launcher that it does not understand, an MPI library starts each task as a job of its own.
    const auto ranks = static_cast<std::size_t>(size());
    if (launch_.is_independent || (launch_.tasks.value_or(1) <= ranks && launch_.rank < ranks)) return;
    if (launch_.rank != 0) throw UsageError("");  // the first task says why
    if (transport_) {
        throw UsageError(fmt::format(
            "the launcher started {} tasks, but MPI connects only {}: use the launcher of the MPI that psearch "
            "was built with, or give each task its own --shard",
            *launch_.tasks, ranks));
    }
    throw UsageError(fmt::format(
        "{} tasks would each do all the work: {}, or give each its own --shard; if each has other work, "
        "set PSEARCH_MPI=off",
        *launch_.tasks,
        Transport::is_built_in() ? "start them with 'srun --mpi=pmix' or 'mpirun'" : "build psearch with MPI"));
}

/// What a rank brings to a rendezvous.
struct Job::Arrival {
    std::string message;
    bool is_finishing = false;
    std::optional<Fault> fault;

    static void fields(auto& self, auto& archive) { archive(self.message, self.is_finishing, self.fault); }
};

Message Job::await_message() {
    for (Backoff backoff(Backoff::sleeping);; backoff.wait()) {
        if (std::optional<Message> message = control_->receive()) return std::move(*message);
    }
}

/// Rank 0 collects every arrival, and answers all with its own message and the first fault.
std::vector<std::string> Job::rendezvous(const Arrival& own) {
    if (rank() != 0) {
        control_->send(0, serialize(own));
        const auto answer = deserialize<Arrival>(await_message().bytes);
        if (answer.fault) {
            shared_fault_ = {"", answer.fault->is_usage};
            throw FaultOnAnotherRank();
        }
        return {answer.message};
    }

    std::vector<Arrival> all(size(), own);
    for (int heard = 1; heard < size(); ++heard) {
        const Message message = await_message();
        all[message.from] = deserialize<Arrival>(message.bytes);
    }
    Arrival answer = own;
    std::vector<std::string> messages;
    for (Arrival& arrival : all) {
        if (!answer.fault) answer.fault = arrival.fault;
        messages.push_back(std::move(arrival.message));
    }
    for (const Arrival& arrival : all) {
        if (!answer.fault && arrival.is_finishing != own.is_finishing)
            answer.fault = {"the ranks' commands differ", true};
    }
    for (int to = 1; to < size(); ++to) control_->send(to, serialize(answer));
    shared_fault_ = answer.fault;
    if (shared_fault_) shared_fault_->raise();
    return messages;
}

std::vector<std::string> Job::rendezvous(const std::string& message) {
    return rendezvous(Arrival{message, false, std::nullopt});
}

JobStatus Job::finish(JobStatus own) {
    if (own.fault) own.fault = own.fault->on_rank(rank());
    if (!shared_fault_) {
        own.fault = fault_of([&] {
            own.status = deserialize<int>(rendezvous(Arrival{serialize(own.status), true, own.fault})[0]);
        });
    }
    return shared_fault_ ? JobStatus{0, shared_fault_} : own;
}

}  // namespace psearch::cluster
