// All that the program asks of MPI. mpi.cpp implements it, and no_mpi.cpp stands in for a build without MPI.
#pragma once

#include <memory>
#include <vector>

#include "psearch/parallel/exchange.hpp"

namespace psearch::cluster {

/// The MPI library, from its start to its end. Every member is collective: all ranks make the same calls in the same
/// order. The destructor is too, and waits without spinning.
class Transport {
  public:
    static bool is_built_in();
    /// Null in a build without MPI.
    static std::unique_ptr<Transport> connect();
    virtual ~Transport() = default;

    /// A new exchange among all ranks, whose messages never mix with another's. Different threads may use different
    /// exchanges at once.
    virtual Exchange& open() = 0;
    /// Gives each rank the lists of all the ranks on its host.
    virtual std::vector<std::vector<int>> all_gather_on_host(const std::vector<int>& own) = 0;
};

}  // namespace psearch::cluster
