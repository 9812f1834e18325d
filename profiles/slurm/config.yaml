# snakemake --profile profiles/slurm --configfile config/papers.yaml
# docs/workflow.md says how to adapt this.
executor: slurm
jobs: 100
max-threads: 16  # no more than the CPUs of one node
local-cores: 2  # downloads and final copies, on the login node
retries: 2  # each asks for twice the memory and time, and training goes on from its checkpoint
latency-wait: 60

# default-resources:
#   slurm_partition: compute
#   slurm_account: my-project
