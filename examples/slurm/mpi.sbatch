#!/bin/bash
# A rank for each core.
#   sbatch mpi.sbatch triangle boards.txt -o answers.txt
# If the job is cancelled or runs out of time, submit it again: it goes on where it was.
#SBATCH --job-name=psearch
#SBATCH --ntasks=8
#SBATCH --mem-per-cpu=900M
#SBATCH --time=01:00:00

# LAUNCHER=mpirun works as well.
${LAUNCHER:-srun --mpi=pmix} "${PSEARCH:-./psearch}" solve "$@"
