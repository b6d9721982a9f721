#!/bin/bash
# Work that is longer than any one job may be: it stops before its time is up, and queues itself again.
#   sbatch requeue.sbatch tiles --goal blank-first hard.txt -o answers.txt
#SBATCH --job-name=psearch
#SBATCH --ntasks=8
#SBATCH --mem-per-cpu=900M
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append

# LAUNCHER=mpirun works as well. Keep the wall time a few minutes below --time.
${LAUNCHER:-srun --mpi=pmix} "${PSEARCH:-./psearch}" solve "$@" --wall-time "${WALL_TIME:-03:55:00}"
status=$?

# 75 means that there is more to do. A run that got no further ends with 1, so this cannot go on for ever.
# Once the job is requeued, psearch ignores --restart.
if [ $status -eq 75 ]; then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit $status
