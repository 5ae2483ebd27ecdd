"""The experiments under `rooms`."""

TABLES["rooms"] = ("effects", "maps", "responses", "tour.npz")


def images_mb(copies):
    return lambda wildcards: 1500 + 1000 * copies * study.rooms[wildcards.dataset].gigabytes


# Its date never matters: it only makes the first run wait, so that numba compiles once.
COMPILED = ancient("results/logs/study/compiled")


rule compile_observer:
    input:
        data=[],
        code=code("compile_observer"),
    output:
        touch("results/logs/study/compiled"),
    priority: 3
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/study/compile_observer.log",
    shell:
        RUN


rule prepare_rooms:
    input:
        data=raw_files,
        code=code("prepare_rooms"),
    output:
        from_dataset("track"),
    params:
        own_settings,
    wildcard_constraints:
        dataset=of_kind("rooms"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/prepare_rooms.log",
    shell:
        RUN


rule run_task:
    input:
        data=from_dataset("track"),
        code=code("run_task"),
        compiled=COMPILED,
    output:
        tables("runs", "details", folder="results/{dataset}/tasks/{task}"),
    priority: 2  # the longest jobs start first
    wildcard_constraints:
        dataset=of_kind("rooms"),
    threads: 1
    resources:
        **needs(240, images_mb(1)),
    log:
        "results/logs/{dataset}/{task}.log",
    shell:
        RUN


rule estimate_effects:
    input:
        data=lambda w: expand(rules.run_task.output, dataset=w.dataset, task=study.rooms[w.dataset].tasks),
        code=code("estimate_effects"),
    output:
        tables("effects", "maps", "responses"),
    wildcard_constraints:
        dataset=of_kind("rooms"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/estimate_effects.log",
    shell:
        RUN


rule take_tour:
    input:
        data=from_dataset("track"),
        code=code("take_tour"),
        compiled=COMPILED,
    output:
        tables("tour.npz"),
    wildcard_constraints:
        dataset=of_kind("rooms"),
    threads: 1
    resources:
        **needs(10, images_mb(1)),
    log:
        "results/logs/{dataset}/take_tour.log",
    shell:
        RUN


rule vary_rooms:
    input:
        data=from_dataset("track", "effects"),
        code=code("vary_rooms"),
    output:
        tables("sensitivity"),
    wildcard_constraints:
        dataset=of_kind("rooms"),
    threads: 1
    resources:
        **needs(1440, images_mb(4)),
    log:
        "results/logs/{dataset}/vary_rooms.log",
    shell:
        RUN
