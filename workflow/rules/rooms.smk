"""The experiments under `rooms`."""


# Its date never matters: it only makes the first run wait, so that numba compiles once.
COMPILED = ancient(writes("compile_observer"))


rule compile_observer:
    input: reads("compile_observer")
    output: writes("compile_observer")
    log: log_of("compile_observer")
    resources: **needs("compile_observer")
    priority: 3
    shell: RUN


rule prepare_rooms:
    input: reads("prepare_rooms")
    output: writes("prepare_rooms")
    log: log_of("prepare_rooms")
    resources: **needs("prepare_rooms")
    shell: RUN


rule run_task:
    input: reads("run_task"), compiled=COMPILED
    output: writes("run_task")
    log: log_of("run_task")
    resources: **needs("run_task", images_mb(1))
    threads: share_of_cores
    priority: 2  # the longest jobs start first
    shell: RUN


rule run_design:
    input: reads("run_design"), compiled=COMPILED
    output: writes("run_design")
    log: log_of("run_design")
    resources: **needs("run_design", images_mb(2))
    threads: share_of_cores
    priority: 2
    shell: RUN


rule estimate_effects:
    input: reads("estimate_effects")
    output: writes("estimate_effects")
    log: log_of("estimate_effects")
    resources: **needs("estimate_effects")
    shell: RUN


rule take_tour:
    input: reads("take_tour"), compiled=COMPILED
    output: writes("take_tour")
    log: log_of("take_tour")
    resources: **needs("take_tour", images_mb(1))
    shell: RUN


rule vary_rooms:
    input: reads("vary_rooms")
    output: writes("vary_rooms")
    log: log_of("vary_rooms")
    resources: **needs("vary_rooms", images_mb(4))
    shell: RUN
