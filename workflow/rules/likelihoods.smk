"""Models of magnitudes and of triangles, compared by their likelihoods."""


rule compare_magnitudes:
    input: reads("compare_magnitudes")
    output: writes("compare_magnitudes")
    log: log_of("compare_magnitudes")
    resources: **needs("compare_magnitudes")
    threads: all_but_one_core
    priority: 2  # the longest jobs start first
    shell: RUN


rule compare_triangles:
    input: reads("compare_triangles")
    output: writes("compare_triangles")
    log: log_of("compare_triangles")
    resources: **needs("compare_triangles")
    threads: all_but_one_core
    priority: 2  # the longest jobs start first
    shell: RUN


rule validate_magnitudes:
    input: reads("validate_magnitudes")
    output: writes("validate_magnitudes")
    log: log_of("validate_magnitudes")
    resources: **needs("validate_magnitudes")
    threads: share_of_cores
    shell: RUN


rule validate_triangles:
    input: reads("validate_triangles")
    output: writes("validate_triangles")
    log: log_of("validate_triangles")
    resources: **needs("validate_triangles")
    threads: share_of_cores
    shell: RUN
