"""The summaries of the whole study."""


rule score:
    input: reads("score")
    output: shown(writes("score"), "Scorecard")
    log: log_of("score")
    resources: **needs("score")
    shell: RUN


rule write_index:
    input: reads("write_index")
    output: writes("write_index")
    log: log_of("write_index")
    resources: **needs("write_index")
    shell: RUN
