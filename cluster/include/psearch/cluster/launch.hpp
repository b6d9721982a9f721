// How this process was started, as its environment tells. Reading that starts nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

namespace psearch::cluster {

struct Launch {
    /// `mpirun` stands for any launcher of an MPI library.
    enum class Launcher { none, mpirun, srun };

    Launcher launcher = Launcher::none;
    std::size_t rank = 0;
    std::optional<std::size_t> tasks;  // where the launcher says
    std::size_t tasks_on_host = 1;
    bool uses_mpi = false;
    /// The user has said that the tasks are not one job.
    bool is_independent = false;

    /// Open MPI's mpirun says that it started this very program, so only mpirun sees its exit status.
    bool is_mpiruns_command = false;
    /// Beyond that, it gave the same command to every rank. Otherwise each task may have work of its own.
    bool is_same_on_all_ranks = false;
    /// The ranks seem to have the same command, and mpirun would merge their stdouts.
    bool seems_to_print_copies = false;

    /// `arguments` are those after the program's name. Throws UsageError for a bad PSEARCH_MPI.
    static Launch read(std::span<const std::string> arguments);

    /// The same task, for a command that needs no MPI.
    Launch alone() const;
};

}  // namespace psearch::cluster
