"""The analyses of pointing."""


rule compute_observers:
    input: reads("compute_observers")
    output: writes("compute_observers")
    log: log_of("compute_observers")
    resources: **needs("compute_observers")
    shell: RUN


rule measure_aim:
    input: reads("measure_aim")
    output: writes("measure_aim")
    log: log_of("measure_aim")
    resources: **needs("measure_aim")
    shell: RUN


rule explain_hits:
    input: reads("explain_hits")
    output: writes("explain_hits")
    log: log_of("explain_hits")
    resources: **needs("explain_hits")
    shell: RUN
