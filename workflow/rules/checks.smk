"""Checks of the methods themselves. They take minutes, so they run only when asked for."""


rule validate:
    input: "results/validation/report.html"


rule validate_tests:
    input: reads("validate_tests")
    output: writes("validate_tests")
    log: log_of("validate_tests")
    resources: **needs("validate_tests")
    shell: RUN


rule validate_answers:
    input: reads("validate_answers")
    output: writes("validate_answers")
    log: log_of("validate_answers")
    resources: **needs("validate_answers")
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
