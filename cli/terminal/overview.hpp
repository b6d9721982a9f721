// What the program says when it is given no command.
#pragma once

#include "command.hpp"

namespace psearch::cli {

/// The ranks, hosts, threads and memory that the job has, and a short usage.
Exit print_overview(cluster::Job& job);
void print_help();

}  // namespace psearch::cli
