"""Checks of the methods themselves. They take minutes, so they run only when asked for."""

CALIBRATION = ["results/validation/provenance.json", "results/validation/calibration.csv"]


rule validate:
    input:
        "results/validation/report.html",


rule validate_tests:
    input:
        data=[],
        code=code("validate_tests"),
    output:
        CALIBRATION,
    params:
        SEED,
    threads: 1
    resources:
        **needs(30),
    log:
        "results/logs/validation/validate_tests.log",
    shell:
        RUN


rule draw_validation:
    input:
        data=CALIBRATION,
        code=code("draw_validation"),
    output:
        figure_folder("results/validation", "Validation"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/validation/draw_validation.log",
    shell:
        RUN


rule report_validation:
    input:
        data=lambda _: [
            *CALIBRATION,
            *expand("results/{name}/sensitivity.csv", name=available("rooms")),
            "results/validation/figures",
            notebook("validation"),
        ],
        code=report_code("validation"),
    output:
        report_files("results/validation", "Validation"),
    params:
        lambda _: json.dumps({"rooms": [f"results/{name}" for name in available("rooms")]}),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/validation/report_validation.log",
    shell:
        RUN


rule benchmark:
    input:
        data=[],
        code=code("time_tasks"),
    output:
        "results/benchmark.csv",
    params:
        SEED,
    threads: 8  # or all there are, so that no other job disturbs the timing
    resources:
        **needs(30, 6000),
    log:
        "results/logs/study/time_tasks.log",
    shell:  # one thread on both sides of each ratio
        "OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1 " + RUN
