# snakemake --workflow-profile profiles/slurm
# Needs snakemake-executor-plugin-slurm, and a folder and an environment that the nodes share.
executor: slurm
jobs: 50
latency-wait: 60
keep-going: true
rerun-incomplete: true
quiet: [rules, host, reason]
scheduler: greedy
# Each rule states its own threads, memory and time. Name your cluster's queue like this:
# default-resources: {slurm_partition: short, slurm_account: my_lab}
