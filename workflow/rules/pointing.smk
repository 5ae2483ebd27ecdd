"""Datasets of kind `pointing`."""

TABLES["pointing"] = (
    "hit_surface",
    "observers",
    "noise",
    "aim",
    "aim_by_distance",
    "observer_fits",
    "hits_by_block",
    "learning",
    "noise_by_distance",
    "pooled_noise_by_distance",
    "aim_noise",
    "bias",
    "hit_predictions",
    "inefficiency",
)


rule compute_observers:
    input:
        data=from_dataset("trials"),
        code=code("compute_observers"),
    output:
        tables("hit_surface", "observers"),
    wildcard_constraints:
        dataset=of_kind("pointing"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/compute_observers.log",
    shell:
        RUN


rule measure_aim:
    input:
        data=from_dataset("trials", "observers"),
        code=code("measure_aim"),
    output:
        tables("noise", "aim", "aim_by_distance", "observer_fits", "hits_by_block", "learning"),
    wildcard_constraints:
        dataset=of_kind("pointing"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/measure_aim.log",
    shell:
        RUN


rule explain_hits:
    input:
        data=from_dataset("trials", "aim", "noise"),
        code=code("explain_hits"),
    output:
        tables("noise_by_distance", "pooled_noise_by_distance", "aim_noise", "bias", "hit_predictions", "inefficiency"),
    wildcard_constraints:
        dataset=of_kind("pointing"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/explain_hits.log",
    shell:
        RUN
