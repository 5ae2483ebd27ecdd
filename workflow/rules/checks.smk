"""Checks of the methods themselves. They take minutes, so they run only when asked for."""


rule validate:
    input: "results/validation/report.html"


rule validate_tests:
    input: reads("validate_tests")
    output: writes("validate_tests")
    log: log_of("validate_tests")
    resources: **needs("validate_tests")
    threads: share_of_cores
    shell: RUN


rule validate_answers:
    input: reads("validate_answers")
    output: writes("validate_answers")
    log: log_of("validate_answers")
    resources: **needs("validate_answers")
    threads: share_of_cores
    shell: RUN


rule render_validation:
    input: reads("render_validation")
    output: shown(writes("render_validation"), "validation")
    log: log_of("render_validation")
    resources: **needs("render_validation")
    shell: RUN


rule benchmark:
    input: "results/benchmark.csv"


rule time_tasks:
    input: reads("time_tasks")
    output: writes("time_tasks")
    log: log_of("time_tasks")
    resources: **needs("time_tasks")
    threads: 8  # or all there are, so that no other job disturbs the timing
    shell: RUN
