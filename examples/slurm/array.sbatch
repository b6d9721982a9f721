#!/bin/bash
# Four independent jobs, each on a quarter of the input.
#   sbatch array.sbatch unlock pieces.txt -o answers.txt
#   ./psearch results answers.txt -o answers.txt
# Submitting it again redoes nothing. To rerun some parts only: SHARDS=4 sbatch --array=1,3 array.sbatch ...
#SBATCH --job-name=psearch
#SBATCH --array=0-3
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=900M
#SBATCH --time=01:00:00

# One process needs no launcher. With --ntasks above 1, set LAUNCHER="srun --mpi=pmix" or LAUNCHER=mpirun.
${LAUNCHER:-} "${PSEARCH:-./psearch}" solve "$@" --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
