// How this process was started, as its environment tells. A task is one of the processes that a launcher started; it
// is a rank if MPI connects it to the others.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace psearch::cluster {

enum class Launcher {
    none,
    mpirun,  // any launcher of an MPI library
    srun,
};

struct Launch {
    Launcher launcher = Launcher::none;
    std::size_t rank = 0;              // this task's number
    std::optional<std::size_t> tasks;  // if the launcher says
    std::size_t tasks_on_host = 1;
    bool uses_mpi = false;
    /// This task works alone, because the user said so or its command needs no MPI.
    bool is_independent = false;

    /// Open MPI's mpirun started this very program and no script around it, so only mpirun sees its exit status.
    bool is_mpiruns_command = false;
    /// That, and it gave the same command to every rank. Otherwise each task may have work of its own.
    bool is_same_on_all_ranks = false;
    /// The ranks probably have the same command, and mpirun would merge their stdouts.
    bool seems_to_print_copies = false;

    /// Does not start MPI. `arguments` are those after the program's name. Throws UsageError for a bad PSEARCH_MPI.
    static Launch read(std::span<const std::string> arguments);

    /// The same task, for a command that needs no MPI.
    Launch alone() const;
};

}  // namespace psearch::cluster
