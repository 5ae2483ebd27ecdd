cores: all
# A fault in one dataset does not cost the others their results.
keep-going: true
# Whatever an interrupted run left half written is made again.
rerun-incomplete: true
# Progress, notices and errors. To see each job as well, add `--workflow-profile none --cores 8`.
quiet: [rules, host, reason]
# The usual scheduler needs a solver that Apple Silicon lacks.
scheduler: greedy
