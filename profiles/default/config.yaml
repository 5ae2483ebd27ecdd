cores: all
# A fault in one dataset does not cost the others their results.
keep-going: true
# Whatever an interrupted run left half written is made again.
rerun-incomplete: true
# Progress, notices and errors. To see each job as well, add `--workflow-profile none --cores 8`.
quiet: [rules, host, reason]
# The usual scheduler needs a solver that Apple Silicon lacks.
scheduler: greedy
# No limit in effect. After each job Snakemake polls once more in every such span, so one of a
# second, its default, takes minutes of CPU in a large study.
max-jobs-per-timespan: 10000/10s
