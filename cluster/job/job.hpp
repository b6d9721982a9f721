// The ranks that a launcher started together, or this process alone.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/job/fault.hpp"
#include "psearch/cluster/launch/grant.hpp"
#include "psearch/cluster/launch/launch.hpp"
#include "psearch/cluster/transport/transport.hpp"
#include "psearch/parallel/local_network.hpp"

namespace psearch::cluster {

/// How a rank's command, or the whole job, ended.
struct JobStatus {
    int status = 0;              // the exit status, if there is no fault
    std::optional<Fault> fault;  // its message is empty where another rank reports it
};

class Job {
  public:
    /// Starts MPI if the launch uses it, and works out this rank's grant.
    explicit Job(const Launch& launch = {});

    int rank() const { return control_->rank(); }
    int size() const { return control_->size(); }
    const Launch& launch() const { return launch_; }
    const Grant& grant() const { return grant_; }

    /// For orders and reports, between the coordinator and the workers.
    Exchange& distribution_exchange() const { return *distribution_; }
    /// For the solvers of a search that spans the ranks.
    Exchange& search_exchange() const { return *search_; }

    /// Throws UsageError if a launcher started several tasks that MPI does not connect.
    void require_connection() const;
    /// For a rank that cannot go on while the others wait for its messages: says why, and ends all with status 1.
    [[noreturn]] void abort(const Fault& fault) const;

    // The rest are collective, and wait without spinning. A rank that throws skips its remaining calls and goes to
    // `finish`, which matches whichever call the others are in. Rank 0 then throws the fault from that call, and the
    // others throw FaultOnAnotherRank. So no rank is ever left waiting.

    /// A barrier that carries data: it gives rank 0 the messages of all ranks, and the others that of rank 0.
    std::vector<std::string> rendezvous(const std::string& message = "");
    /// Under srun, if no two ranks have the same `shard`, each becomes a job of its own with the grant that it had. A
    /// site may make srun offer MPI to every step, so MPI alone does not show that the tasks are meant as one job.
    /// Call it before an exchange is used.
    void split_if_shards_differ(const std::string& shard);
    /// The last call. It does not throw: every rank gets the first fault, or else the status of rank 0.
    JobStatus finish(JobStatus own);

  private:
    struct Arrival;
    std::vector<std::string> rendezvous(const Arrival& own);
    Message await_message();
    void open_exchanges();

    Launch launch_;
    std::unique_ptr<Transport> transport_;
    std::unique_ptr<LocalNetwork> loopback_;  // in place of the transport, for a process alone
    Exchange* control_;                       // for `rendezvous`
    Exchange* distribution_;
    Exchange* search_;
    Grant grant_;
    std::optional<Fault> shared_fault_;  // one that a rendezvous has made known to all ranks
};

}  // namespace psearch::cluster
