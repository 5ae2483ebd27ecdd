"""Datasets of kind `magnitude`."""

TABLES["magnitude"] = (
    "magnitude_fits",
    "magnitude_held_out",
    "magnitude_effects",
    "range_effects",
    "magnitude_tests",
    "magnitude_transfer",
    "stimulus_levels",
    "fusion_anovas",
    "fusion_tests",
)


rule fit_two_stage:
    input:
        data=from_dataset("trials"),
        code=code("fit_two_stage"),
    output:
        tables("magnitude_fits", "magnitude_predictions", "magnitude_held_out"),
    wildcard_constraints:
        dataset=of_kind("magnitude"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/fit_two_stage.log",
    shell:
        RUN


rule measure_effects:
    input:
        data=from_dataset("magnitude_predictions", "magnitude_held_out"),
        code=code("measure_effects"),
    output:
        tables("magnitude_effects", "range_effects", "magnitude_tests"),
    wildcard_constraints:
        dataset=of_kind("magnitude"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/measure_effects.log",
    shell:
        RUN


rule compare_senses:
    input:
        data=from_dataset("trials", "magnitude_fits", "magnitude_predictions", "magnitude_effects"),
        code=code("compare_senses"),
    output:
        tables("magnitude_transfer", "stimulus_levels", "fusion_anovas", "fusion_tests"),
    wildcard_constraints:
        dataset=of_kind("magnitude"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/compare_senses.log",
    shell:
        RUN
