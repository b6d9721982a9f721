// The ranks that a launcher started together, or this process alone.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/grant.hpp"
#include "psearch/cluster/launch.hpp"
#include "psearch/parallel/local_network.hpp"

namespace psearch::cluster {

class Network;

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
    static void fields(auto& self, auto& archive) { archive(self.message, self.is_usage); }
};

/// Thrown on the other ranks for a fault that rank 0 reports.
struct CalledOff : std::exception {};

/// How a rank's work ended.
struct Ending {
    int status = 0;              // if there is no fault
    std::optional<Fault> fault;  // its message is empty where another rank reports it
};

class Job {
  public:
    explicit Job(const Launch& launch = {});
    ~Job();

    int rank() const { return control_->rank(); }
    int size() const { return control_->size(); }
    const Launch& launch() const { return launch_; }
    const Grant& grant() const { return grant_; }
    /// Throws UsageError if a launcher started several copies that cannot reach each other.
    void require_connection();

    /// Every rank calls it, before it uses an exchange. Each then is a job of its own, with the grant that it had.
    void separate();
    /// For a rank that cannot go on where the others count on it: says why, and ends them all with status 1.
    [[noreturn]] void abort(const Fault& fault) const;

    /// Between rank 0 and the workers.
    Exchange& dealing() const { return *dealing_; }
    /// Among the solvers of a search that spans the ranks.
    Exchange& searching() const { return *searching_; }

    // The rest are meetings: each waits, without spinning, until all ranks have come to their next one. If any came
    // with a fault, rank 0 throws it and the others throw CalledOff. So no rank is ever left waiting.

    /// Gives rank 0 the word of every rank, and the others that of rank 0.
    std::vector<std::string> meet(const std::string& word = "");
    /// The last meeting. It does not throw: every rank gets the first fault, or else the status of rank 0.
    Ending leave(Ending own);

  private:
    struct Greeting;
    std::vector<std::string> meet(const Greeting& own);
    Message await();
    void open_exchanges();

    Launch launch_;
    std::unique_ptr<Network> network_;
    std::unique_ptr<LocalNetwork> alone_;
    Exchange* control_;
    Exchange* dealing_;
    Exchange* searching_;
    Grant grant_;
    std::optional<Fault> called_off_;  // what ended a meeting
};

}  // namespace psearch::cluster
