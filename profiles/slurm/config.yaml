# A Slurm cluster. Use it with `--profile profiles/slurm`; see docs/running.md.

default-resources:
  # Uncomment and edit these two if your cluster has no defaults for you.
  # slurm_partition: gpu
  # slurm_account: my-project
  # Jobs with a model work out their own needs. These are for the others.
  mem_mb: "int((2000 + 50 * input.size_mb) * attempt)"
  runtime: "30 * attempt"

executor: slurm
jobs: 50
local-cores: 2
# Each retry asks for more memory and time, and resumes from the store.
retries: 2
slurm-requeue: true
# Shared file systems show a node's new files late.
latency-wait: 60
