#!/bin/bash
# Few ranks of many threads, which suits hard instances: threads share one visited table and all of their rank's memory.
#   sbatch hybrid.sbatch tiles --goal blank-first korf100.txt -o answers.txt
#SBATCH --job-name=psearch
#SBATCH --ntasks=2
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=900M
#SBATCH --time=01:00:00

# LAUNCHER="mpirun -n 2" works as well.
launcher=${LAUNCHER:-srun --mpi=pmix}

# Without these, some versions of srun, and mpirun, confine each rank to one core. mpirun must not get the first: it
# starts one daemon a node by srun, which would then give that node only one task's cores and memory.
if [[ $launcher == *srun* ]]; then
    export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
else
    unset SRUN_CPUS_PER_TASK
    export OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
fi

$launcher "${PSEARCH:-./psearch}" solve "$@"
