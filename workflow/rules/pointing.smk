"""The analyses of pointing."""


rule measure_aim:
    input: reads("measure_aim")
    output: writes("measure_aim")
    log: log_of("measure_aim")
    resources: **needs("measure_aim")
    shell: RUN
