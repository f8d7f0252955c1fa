#!/usr/bin/env bash
# One survey as a Slurm array. Submit it with `sbatch survey.slurm`, again if a task is cut short,
# and merge with `cat shard-*.jsonl`.
#SBATCH --job-name=upstar-survey
#SBATCH --array=1-16
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --requeue

upstar survey --size "${SIZE:-2x10}" --where 'is_nimber(g) and g != 0' \
  --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-16}" --threads "$SLURM_CPUS_PER_TASK" --memory 6G \
  --output "shard-$SLURM_ARRAY_TASK_ID.jsonl" --resume
