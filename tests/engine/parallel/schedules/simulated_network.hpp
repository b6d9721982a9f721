// The exchanges of a simulated job. They delay and reorder messages in virtual time, and can fail.
#pragma once

#include <memory>
#include <vector>

#include "psearch/parallel/exchange.hpp"
#include "scheduler.hpp"

namespace psearch::simulation {

class SimulatedNetwork {
  public:
    struct Conditions {
        Duration longest_delay{};             // but one message in twenty may take ten times as long
        std::size_t backlog_per_message = 0;  // in bytes; a few small messages can then congest a rank
    };

    SimulatedNetwork(int ranks, Conditions conditions);
    ~SimulatedNetwork();

    Exchange& operator[](int rank);
    bool was_aborted() const { return was_aborted_; }

  private:
    class Port;

    Conditions conditions_;
    std::vector<std::unique_ptr<Port>> ports_;
    bool was_aborted_ = false;
};

}  // namespace psearch::simulation
