"""The analyses of magnitudes."""


rule fit_two_stage:
    input: reads("fit_two_stage")
    output: writes("fit_two_stage")
    log: log_of("fit_two_stage")
    resources: **needs("fit_two_stage")
    priority: 1  # other jobs wait for it
    shell: RUN


rule measure_effects:
    input: reads("measure_effects")
    output: writes("measure_effects")
    log: log_of("measure_effects")
    resources: **needs("measure_effects")
    shell: RUN


rule compare_senses:
    input: reads("compare_senses")
    output: writes("compare_senses")
    log: log_of("compare_senses")
    resources: **needs("compare_senses")
    shell: RUN
