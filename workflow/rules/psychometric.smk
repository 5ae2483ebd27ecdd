"""The analysis of choices."""


rule fit_curves:
    input: reads("fit_curves")
    output: writes("fit_curves")
    log: log_of("fit_curves")
    resources: **needs("fit_curves")
    shell: RUN


rule validate_choices:
    input: reads("validate_choices")
    output: writes("validate_choices")
    log: log_of("validate_choices")
    resources: **needs("validate_choices")
    threads: share_of_cores
    shell: RUN
