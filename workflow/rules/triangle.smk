"""The analyses of triangles."""


rule fit_triangles:
    input: reads("fit_triangles")
    output: writes("fit_triangles")
    log: log_of("fit_triangles")
    resources: **needs("fit_triangles")
    priority: 1  # other jobs wait for it
    shell: RUN
