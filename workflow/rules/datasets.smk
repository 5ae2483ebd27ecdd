"""What every entry has: its trials, its contrasts, its record, its figures and its report."""


rule ingest:
    input: reads("ingest")
    output: writes("ingest")
    log: log_of("ingest")
    resources: **needs("ingest")
    priority: 1  # other jobs wait for it
    shell: RUN


rule compare_groups:
    input: reads("compare_groups")
    output: writes("compare_groups")
    log: log_of("compare_groups")
    resources: **needs("compare_groups")
    shell: RUN


rule record:
    input: reads("record")
    output: writes("record")
    log: log_of("record")
    resources: **needs("record")
    shell: RUN


rule draw:
    input: reads("draw")
    output: shown(writes("draw"), "{dataset}")
    log: log_of("draw")
    resources: **needs("draw")
    threads: share_of_cores
    shell: RUN


rule render:
    input: reads("render")
    output: shown(writes("render"), "{dataset}")
    log: log_of("render")
    resources: **needs("render")
    shell: RUN
