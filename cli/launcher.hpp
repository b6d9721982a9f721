// What a command has to do about its launcher.
#pragma once

#include <string>
#include <thread>

#include "progress.hpp"
#include "psearch/cluster/job.hpp"

namespace psearch::cli {

/// Where a site makes srun offer MPI to every step, that does not show that the tasks are meant as one job. If no two
/// have the same `shard`, each goes on alone. Every rank calls it.
void separate_tasks_with_own_shards(cluster::Job& job, const std::string& shard);

/// On the first task, if `output` goes to the launcher: says that errors in writing it cannot be seen.
void warn_of_forwarded_output(const cluster::Launch& launch, const std::string& output, Progress& progress);

/// Reads and drops stdin until the thread is destroyed. srun copies its stdin to every task, and stops feeding all of
/// them, rank 0 too, once one has left about a megabyte unread.
[[nodiscard]] std::jthread discard_stdin();

}  // namespace psearch::cli
