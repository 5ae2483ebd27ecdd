"""Datasets of kind `triangle`."""

TABLES["triangle"] = (
    "triangle_fits",
    "triangle_end_points",
    "triangle_held_out",
    "triangle_behaviour",
    "triangle_tests",
    "triangle_anovas",
)


rule fit_triangles:
    input:
        data=from_dataset("trials"),
        code=code("fit_triangles"),
    output:
        tables("triangle_fits", "triangle_end_points", "triangle_held_out"),
    wildcard_constraints:
        dataset=of_kind("triangle"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/fit_triangles.log",
    shell:
        RUN


rule compare_strategies:
    input:
        data=from_dataset("trials", "triangle_held_out"),
        code=code("compare_strategies"),
    output:
        tables("triangle_behaviour", "triangle_tests", "triangle_anovas"),
    wildcard_constraints:
        dataset=of_kind("triangle"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/compare_strategies.log",
    shell:
        RUN
