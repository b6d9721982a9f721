#include "psearch/cluster/launch/launch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "psearch/cluster/launch/system_values.hpp"
#include "psearch/domain/types.hpp"

namespace psearch::cluster {
namespace {

std::optional<std::size_t> first_number(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const auto number = environment_number(name)) return number;
    }
    return std::nullopt;
}

/// Whether the process was started with options at most, as a shell that reads its commands from the user is.
bool has_no_script(std::size_t process) {
    std::ifstream words(fmt::format("/proc/{}/cmdline", process));
    std::string word;
    for (std::getline(words, word, '\0'); std::getline(words, word, '\0');) {
        if (!word.starts_with('-')) return false;
    }
    return true;
}

/// Whether this was typed in the shell of `srun --pty`, where the other tasks have nothing to do and must not be waited
/// for. Two cases look alike and are real jobs: a step started from that shell, which inherits SLURM_PTY_PORT but not
/// the terminal, and a program or script that was itself started with --pty.
bool is_in_interactive_step(bool offers_mpi) {
    if (environment("SLURM_PTY_PORT").empty() || !std::ifstream("/dev/tty")) return false;
    const std::size_t task = environment_number("SLURM_TASK_PID").value_or(0);
    return !offers_mpi || (task != static_cast<std::size_t>(::getpid()) && has_no_script(task));
}

Launch read_srun() {
    const bool offers_mpi = first_number({"PMIX_RANK", "PMI_RANK"}).has_value();
    if (is_in_interactive_step(offers_mpi)) return {};
    return {.launcher = Launcher::srun,
            .rank = environment_number("SLURM_PROCID").value_or(0),
            .tasks = environment_number("SLURM_STEP_NUM_TASKS"),
            .tasks_on_host = environment_number("SLURM_STEP_TASKS_PER_NODE").value_or(1),
            .uses_mpi = offers_mpi};
}

/// Open MPI puts the arguments that it was given in OMPI_ARGV. If they end with ours, it started a wrapper such as
/// numactl, and our stdout goes to mpirun if it is still the terminal that Open MPI gives each rank. MPICH has no such
/// variable, but its proxy is then our parent.
bool seems_to_print_copies(const std::string& arguments) {
    const std::string asked = " " + environment("OMPI_ARGV");
    if (asked.ends_with(" " + arguments) && !asked.starts_with(" -c ")) return ::isatty(STDOUT_FILENO) != 0;
    std::string parent;
    std::ifstream(fmt::format("/proc/{}/comm", ::getppid())) >> parent;
    std::error_code ignored;
    return parent.ends_with("pmi_proxy") && !std::filesystem::is_regular_file("/dev/stdout", ignored);
}

Launch read_mpirun(std::size_t rank, std::span<const std::string> arguments) {
    const std::string joined = fmt::format("{}", fmt::join(arguments, " "));
    const bool is_its_command =
        environment("OMPI_COMMAND") == program_invocation_short_name && environment("OMPI_ARGV") == joined;
    const bool has_one_command = environment_number("OMPI_NUM_APP_CTX").value_or(1) == 1;
    return {.launcher = Launcher::mpirun,
            .rank = rank,
            .tasks = first_number({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}),
            .tasks_on_host = first_number({"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"}).value_or(1),
            .uses_mpi = true,
            .is_mpiruns_command = is_its_command,
            .is_same_on_all_ranks = is_its_command && has_one_command,
            .seems_to_print_copies = has_one_command && seems_to_print_copies(joined)};
}

/// Within a Slurm job mpirun starts its daemons by srun, so its ranks have the variables of both.
Launch read_launcher(std::span<const std::string> arguments) {
    const auto rank = first_number({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PMI_ID"});
    const bool has_other_pmix = environment_number("PMIX_RANK") && !environment("PMIX_NAMESPACE").starts_with("slurm.");
    const bool has_mpirun = has_other_pmix || first_number({"OMPI_COMM_WORLD_RANK", "PMI_ID", "MPI_LOCALNRANKS"});
    if (!has_mpirun && environment_number("SLURM_STEP_NUM_TASKS")) return read_srun();
    return rank ? read_mpirun(*rank, arguments) : Launch{};
}

}  // namespace

Launch Launch::read(std::span<const std::string> arguments) {
    Launch launch = read_launcher(arguments);
    const std::string choice = environment("PSEARCH_MPI");
    if (choice == "on") {
        launch.uses_mpi = true;
    } else if (choice == "off") {
        launch.is_same_on_all_ranks = launch.seems_to_print_copies = false;
        launch = launch.alone();
    } else if (choice.empty() || choice == "auto") {
        launch.uses_mpi = launch.uses_mpi && launch.tasks != 1;
    } else {
        throw UsageError(fmt::format("PSEARCH_MPI must be auto, on or off, not '{}'", choice));
    }
    return launch;
}

Launch Launch::alone() const {
    Launch task = *this;
    task.uses_mpi = false;
    task.is_independent = true;
    if (is_same_on_all_ranks) task.tasks_on_host = 1;  // only rank 0 runs such a command
    return task;
}

}  // namespace psearch::cluster
