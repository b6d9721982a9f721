// The ranks that a launcher started together, or this process alone.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/grant.hpp"
#include "psearch/local_network.hpp"

namespace psearch::cluster {

class Network;

/// What the environment says of how this process was started. Reading it starts nothing.
struct Launch {
    std::size_t rank = 0;
    std::optional<std::size_t> tasks;  // where the launcher says
    std::size_t tasks_on_host = 1;
    bool offers_mpi = false;

    static Launch read();
};

bool is_built_with_mpi();

/// Why a rank cannot go on.
struct Fault {
    std::string message;
    bool is_usage = false;

    /// What the action throws, if anything.
    static std::optional<Fault> in(const std::function<void()>& action);
    [[noreturn]] void raise() const;
    /// The same, with the rank and host that it happened on.
    Fault on_rank(int rank) const;
    static void fields(auto& self, auto& wire) { wire(self.message, self.is_usage); }
};

/// Thrown on the other ranks for a fault that rank 0 reports.
struct CalledOff : std::exception {};

class Job {
  public:
    /// Starts MPI only if the launcher offers it, for more than one rank.
    explicit Job(const Launch& launch = {});
    ~Job();

    int rank() const { return control_->rank(); }
    int size() const { return control_->size(); }
    const Grant& grant() const { return grant_; }
    /// Throws UsageError if a launcher started several copies that cannot reach each other.
    void require_connection() const;

    /// Between rank 0 and the workers.
    Exchange& dealing() const { return *dealing_; }
    /// Among the solvers of a search that spans the ranks.
    Exchange& searching() const { return *searching_; }

    // The rest are meetings: each waits, without spinning, until all ranks have come to their next one. If any came
    // with a fault, rank 0 throws it and the others throw CalledOff. So no rank is ever left waiting.

    /// Gives rank 0 the word of every rank, and the others that of rank 0.
    std::vector<std::string> meet(const std::string& word = "");
    /// The last meeting, with the fault that ended this rank's work if there is one. It returns the fault to report,
    /// on rank 0 only, rather than throw it.
    std::optional<Fault> leave(std::optional<Fault> fault);

  private:
    struct Greeting;
    std::vector<std::string> meet(const Greeting& own);
    Message await();

    Launch launch_;
    std::unique_ptr<Network> network_;
    std::unique_ptr<LocalNetwork> alone_;
    Exchange* control_;
    Exchange* dealing_;
    Exchange* searching_;
    Grant grant_;
    bool called_off_ = false;
};

}  // namespace psearch::cluster
