// Rank 0's command of the workers. It brings them all to an orderly end, whatever happens.
#pragma once

#include <functional>
#include <set>

#include "psearch/cluster/worker.hpp"

namespace psearch::cluster {

class Foreman;

/// What the workers are to do.
class Plan {
  public:
    virtual ~Plan() = default;

    /// Gives the orders that are due. False when all is done. Not called once the job is being stopped.
    virtual bool direct(Foreman& foreman) = 0;
    virtual void hear(int rank, Report& report) = 0;
};

/// Every worker does its collective job once.
class Performance final : public Plan {
  public:
    bool direct(Foreman& foreman) override;
    void hear(int /*rank*/, Report& report) override { performed_ += report.performed ? 1 : 0; }

  private:
    bool ordered_ = false;
    int performed_ = 0;
};

struct Hooks {
    /// After each round of reports, and at least ten times a second.
    std::function<void()> turn = [] {};
    /// Once for each text, whichever ranks say it.
    std::function<void(const std::string&)> notice = [](const std::string&) {};
    /// At the first fault, before the workers are stopped.
    std::function<void(const Fault&)> failed = [](const Fault&) {};
};

struct Outcome {
    bool complete = false;
    std::optional<Fault> fault;
    std::vector<RankStats> ranks;
};

class Foreman {
  public:
    Foreman(Worker& own, Exchange& dealing, Hooks hooks = {});

    /// Returns when every worker has said farewell. What the plan or a hook throws becomes the fault.
    Outcome run(Plan& plan);

    int size() const { return channel_.exchange().size(); }
    void order(int rank, const Order& order);
    void order_all(const Order& order);

  private:
    void hear(Plan& plan, int rank, Report report);
    void end(Order::Kind how);
    void fail(const Fault& fault);
    void guarded(const std::function<void()>& action);

    Worker& own_;
    Channel channel_;
    Hooks hooks_;
    Backoff backoff_{Backoff::sleeping};
    Outcome outcome_;
    std::set<std::string> notices_;
    int gone_ = 0;
    bool is_ending_ = false;
    bool is_broken_ = false;  // rank 0 itself has failed, so nothing more can be recorded
};

}  // namespace psearch::cluster
