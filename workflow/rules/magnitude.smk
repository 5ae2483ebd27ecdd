"""The analyses of magnitudes."""


rule fit_two_stage:
    input: reads("fit_two_stage")
    output: writes("fit_two_stage")
    log: log_of("fit_two_stage")
    resources: **needs("fit_two_stage")
    priority: 1  # other jobs wait for it
    shell: RUN
