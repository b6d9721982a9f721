#include "psearch/cluster/job.hpp"

#include <fmt/format.h>

#include "network/network.hpp"
#include "psearch/cluster/backoff.hpp"
#include "psearch/cluster/wire.hpp"

namespace psearch::cluster {
namespace {

std::optional<std::size_t> first_number(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto number = environment_number(name)) return number;
    }
    return std::nullopt;
}

}  // namespace

Launch Launch::read() {
    Launch launch;
    if (const auto rank = first_number({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"})) {
        launch.rank = *rank;
        launch.tasks = first_number({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"});
        if (const auto step = environment_number("SLURM_STEP_NUM_TASKS"); !launch.tasks && step > 1U)
            launch.tasks = step;
        launch.tasks_on_host = first_number({"OMPI_COMM_WORLD_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"}).value_or(1);
        launch.offers_mpi = true;
    } else if (environment("SLURM_PTY_PORT").empty()) {  // in the shell of `srun --pty`, only one task runs commands
        launch.tasks = environment_number("SLURM_STEP_NUM_TASKS");
        if (launch.tasks) launch.rank = environment_number("SLURM_PROCID").value_or(0);
        launch.tasks_on_host = environment_number("SLURM_STEP_TASKS_PER_NODE").value_or(1);
    }
    return launch;
}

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
    if (launch.offers_mpi && launch.tasks != 1) network_ = Network::connect();
    if (!network_) alone_ = std::make_unique<LocalNetwork>(1);
    for (Exchange** exchange : {&control_, &dealing_, &searching_}) {
        *exchange = network_ ? &network_->open() : &(*alone_)[0];
    }
    // Free memory is read before the ranks of a host meet, and so before any of them takes some.
    const HostLimits limits = HostLimits::read();
    const Cores own = own_cores();
    const std::size_t tasks = std::max<std::size_t>(launch.tasks_on_host, 1);
    grant_ = Grant::share(limits, own, network_ ? network_->share_on_host(own) : std::vector(tasks, own));
}

Job::~Job() = default;

void Job::require_connection() const {
    // Under a launcher that it does not understand, an MPI library starts each task as a job of its own.
    const auto ranks = static_cast<std::size_t>(size());
    if (launch_.tasks.value_or(1) <= ranks && launch_.rank < ranks) return;
    if (launch_.rank != 0) throw CalledOff();
    if (network_) {
        throw UsageError(fmt::format(
            "the launcher started {} tasks, but MPI connects only {}: use the launcher of the MPI that psearch "
            "was built with, or give each task its own --shard",
            *launch_.tasks, ranks));
    }
    throw UsageError(
        fmt::format("{} tasks would each do all the work: {}, or give each its own --shard", *launch_.tasks,
                    is_built_with_mpi() ? "start them with 'srun --mpi=pmix' or 'mpirun'" : "build psearch with MPI"));
}

struct Job::Greeting {
    std::string word;
    bool is_leaving = false;
    std::optional<Fault> fault;

    static void fields(auto& self, auto& wire) { wire(self.word, self.is_leaving, self.fault); }
};

Message Job::await() {
    for (Backoff backoff;; backoff.sleep()) {
        if (std::optional<Message> message = control_->receive()) return std::move(*message);
    }
}

std::vector<std::string> Job::meet(const Greeting& own) {
    if (rank() != 0) {
        control_->send(0, pack(own));
        const auto answer = unpack<Greeting>(await().bytes);
        called_off_ = answer.fault.has_value();
        if (called_off_) throw CalledOff();
        return {answer.word};
    }

    std::vector<Greeting> all(size(), own);
    for (int heard = 1; heard < size(); ++heard) {
        const Message message = await();
        all[message.from] = unpack<Greeting>(message.bytes);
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
    for (int to = 1; to < size(); ++to) control_->send(to, pack(answer));
    called_off_ = answer.fault.has_value();
    if (called_off_) answer.fault->raise();
    return words;
}

std::vector<std::string> Job::meet(const std::string& word) { return meet(Greeting{word, false, std::nullopt}); }

std::optional<Fault> Job::leave(std::optional<Fault> fault) {
    if (fault) fault = fault->on_rank(rank());
    if (!called_off_) fault = Fault::in([&] { meet(Greeting{"", true, fault}); });
    return fault;
}

}  // namespace psearch::cluster
