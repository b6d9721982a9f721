#include "psearch/cluster/job.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "network/network.hpp"
#include "psearch/base/backoff.hpp"
#include "psearch/base/file.hpp"
#include "psearch/base/serialization.hpp"
#include "psearch/domain/types.hpp"

namespace psearch::cluster {

bool is_built_with_mpi() { return Network::is_built_in(); }

std::optional<Fault> Fault::in(const std::function<void()>& action) {
    try {
        action();
        return std::nullopt;
    } catch (const CalledOff&) {
        return std::nullopt;
    } catch (const UsageError& error) {
        return Fault{error.what(), true};
    } catch (const std::bad_alloc&) {
        return Fault{"out of memory"};
    } catch (const std::exception& error) {
        return Fault{error.what()};
    } catch (...) {
        return Fault{"the domain threw something that is no std::exception"};
    }
}

void Fault::raise() const {
    if (is_usage) throw UsageError(message);
    throw std::runtime_error(message);
}

Fault Fault::on_rank(int rank) const {
    return rank == 0 ? *this : Fault{fmt::format("rank {} on {}: {}", rank, host_name(), message), is_usage};
}

Job::Job(const Launch& launch) : launch_(launch) {
    if (launch.uses_mpi && !is_built_with_mpi() && environment("PSEARCH_MPI") == "on") {
        throw UsageError("PSEARCH_MPI is on, but this psearch was built without MPI");
    }
    // Free memory is read before the ranks of a host meet, and so before any of them takes some.
    const HostLimits limits = HostLimits::read();
    const Cores own = own_cores();
    if (launch.uses_mpi) network_ = Network::connect();
    open_exchanges();
    const std::size_t tasks = std::max<std::size_t>(launch.tasks_on_host, 1);
    grant_ = Grant::share(limits, own, network_ ? network_->share_on_host(own) : std::vector(tasks, own));
}

Job::~Job() = default;

void Job::open_exchanges() {
    if (!network_) alone_ = std::make_unique<LocalNetwork>(1);
    for (Exchange** exchange : {&control_, &dealing_, &searching_}) {
        *exchange = network_ ? &network_->open() : &(*alone_)[0];
    }
}

void Job::separate() {
    network_.reset();
    launch_ = launch_.alone();
    open_exchanges();
}

void Job::abort(const Fault& fault) const {
    if (!network_) fault.raise();
    control_->abort(fault.on_rank(rank()).message);
    std::abort();
}

void Job::require_connection() {
    // Under a launcher that it does not understand, an MPI library starts each task as a job of its own.
    const auto ranks = static_cast<std::size_t>(size());
    if (launch_.is_independent || (launch_.tasks.value_or(1) <= ranks && launch_.rank < ranks)) return;
    if (launch_.rank != 0) throw UsageError("");  // the first task says why
    if (network_) {
        throw UsageError(fmt::format(
            "the launcher started {} tasks, but MPI connects only {}: use the launcher of the MPI that psearch "
            "was built with, or give each task its own --shard",
            *launch_.tasks, ranks));
    }
    throw UsageError(
        fmt::format("{} tasks would each do all the work: {}, or give each its own --shard; if each has other work, "
                    "set PSEARCH_MPI=off",
                    *launch_.tasks,
                    is_built_with_mpi() ? "start them with 'srun --mpi=pmix' or 'mpirun'" : "build psearch with MPI"));
}

struct Job::Greeting {
    std::string word;
    bool is_leaving = false;
    std::optional<Fault> fault;

    static void fields(auto& self, auto& archive) { archive(self.word, self.is_leaving, self.fault); }
};

Message Job::await() {
    for (Backoff backoff(Backoff::sleeping);; backoff.wait()) {
        if (std::optional<Message> message = control_->receive()) return std::move(*message);
    }
}

std::vector<std::string> Job::meet(const Greeting& own) {
    if (rank() != 0) {
        control_->send(0, serialize(own));
        const auto answer = deserialize<Greeting>(await().bytes);
        if (answer.fault) {
            called_off_ = {"", answer.fault->is_usage};
            throw CalledOff();
        }
        return {answer.word};
    }

    std::vector<Greeting> all(size(), own);
    for (int heard = 1; heard < size(); ++heard) {
        const Message message = await();
        all[message.from] = deserialize<Greeting>(message.bytes);
    }
    Greeting answer = own;
    std::vector<std::string> words;
    for (Greeting& greeting : all) {
        if (!answer.fault) answer.fault = greeting.fault;
        words.push_back(std::move(greeting.word));
    }
    for (const Greeting& greeting : all) {
        if (!answer.fault && greeting.is_leaving != own.is_leaving) answer.fault = {"the ranks' commands differ", true};
    }
    for (int to = 1; to < size(); ++to) control_->send(to, serialize(answer));
    called_off_ = answer.fault;
    if (called_off_) called_off_->raise();
    return words;
}

std::vector<std::string> Job::meet(const std::string& word) { return meet(Greeting{word, false, std::nullopt}); }

Ending Job::leave(Ending own) {
    if (own.fault) own.fault = own.fault->on_rank(rank());
    if (!called_off_) {
        own.fault = Fault::in([&] {
            own.status = deserialize<int>(meet(Greeting{serialize(own.status), true, own.fault})[0]);
        });
    }
    return called_off_ ? Ending{0, called_off_} : own;
}

}  // namespace psearch::cluster
