"""The analyses of triangles."""


rule fit_triangles:
    input: reads("fit_triangles")
    output: writes("fit_triangles")
    log: log_of("fit_triangles")
    resources: **needs("fit_triangles")
    priority: 1  # other jobs wait for it
    shell: RUN


rule compare_strategies:
    input: reads("compare_strategies")
    output: writes("compare_strategies")
    log: log_of("compare_strategies")
    resources: **needs("compare_strategies")
    shell: RUN
