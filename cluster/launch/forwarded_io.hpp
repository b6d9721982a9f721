// The stdin and stdout that a launcher forwards between the user and the tasks.
#pragma once

#include <string>
#include <thread>

#include "psearch/cluster/launch/launch.hpp"

namespace psearch::cluster {

/// Whether output to this path goes through the launcher, which hides errors in writing it.
bool is_forwarded(const Launch& launch, const std::string& output);

/// Reads and drops stdin until the thread is destroyed. srun copies its stdin to every task, and stops feeding all of
/// them, rank 0 too, once one has left about a megabyte unread.
[[nodiscard]] std::jthread discard_stdin();

}  // namespace psearch::cluster
