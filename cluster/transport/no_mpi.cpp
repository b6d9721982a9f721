#include "psearch/cluster/transport/transport.hpp"

namespace psearch::cluster {

bool Transport::is_built_in() { return false; }

std::unique_ptr<Transport> Transport::connect() { return nullptr; }

}  // namespace psearch::cluster
