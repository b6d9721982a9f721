// All that the program asks of MPI. mpi.cpp implements it, and none.cpp stands in where there is no MPI.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "psearch/parallel/exchange.hpp"

namespace psearch::cluster {

/// Every rank makes the same calls in the same order. Destroying it waits, without spinning, for all ranks to do so.
class Network {
  public:
    static bool is_built_in();
    static std::unique_ptr<Network> connect();
    virtual ~Network() = default;

    /// An exchange of its own for one purpose. Different exchanges may be used by different threads at once.
    virtual Exchange& open() = 0;
    /// What each rank on this host passed.
    virtual std::vector<std::vector<int>> share_on_host(const std::vector<int>& own) = 0;
};

}  // namespace psearch::cluster
