#include "network.hpp"

namespace psearch::cluster {

bool Network::is_built_in() { return false; }

std::unique_ptr<Network> Network::connect() { return nullptr; }

}  // namespace psearch::cluster
