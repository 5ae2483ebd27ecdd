"""Power for the experiments under `plans`."""


rule simulate_plan:
    input: reads("simulate_plan")
    output: writes("simulate_plan")
    log: log_of("simulate_plan")
    resources: **needs("simulate_plan")
    threads: share_of_cores
    shell: RUN
