"""The analysis of causal inference."""


rule infer_causes:
    input: reads("infer_causes")
    output: writes("infer_causes")
    log: log_of("infer_causes")
    resources: **needs("infer_causes")
    threads: share_of_cores
    priority: 2  # the longest jobs start first
    shell: RUN
