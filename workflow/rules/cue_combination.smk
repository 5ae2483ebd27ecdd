"""Datasets of kind `cue_combination`."""

TABLES["cue_combination"] = (
    "cue_weights",
    "standard_model",
    "weighted_loss",
    "corrected_weights",
    "regressions",
    "bayes_average",
    "variance_models",
    "calibrated",
    "signed_weights",
    "combination",
    "combination_by_participant",
    "robustness",
    "design_check",
    "optimal_cohorts",
    "by_conflict",
    "strategies",
    "strategy_comparison",
    "covariance_models",
    "covariance_tests",
    "stated",
    "stated_tests",
    "decisions",
)


rule fit_single_cues:
    input:
        data=from_dataset("trials"),
        code=code("fit_single_cues"),
    output:
        tables("single_cues"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/fit_single_cues.log",
    shell:
        RUN


rule predict_double_cue:
    input:
        data=from_dataset("trials", "single_cues"),
        code=code("predict_double_cue"),
    output:
        tables("cue_weights", "standard_model"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/predict_double_cue.log",
    shell:
        RUN


rule fit_weighted_loss:
    input:
        data=from_dataset("cue_weights"),
        code=code("fit_weighted_loss"),
    output:
        tables("weighted_loss", "corrected_weights", "regressions"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/fit_weighted_loss.log",
    shell:
        RUN


rule predict_variability:
    input:
        data=from_dataset("cue_weights", "weighted_loss"),
        code=code("predict_variability"),
    output:
        tables("predicted_sds"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/predict_variability.log",
    shell:
        RUN


rule average_models:
    input:
        data=from_dataset("predicted_sds"),
        code=code("average_models"),
    output:
        tables("bayes_average", "variance_models"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/average_models.log",
    shell:
        RUN


rule calibrate:
    input:
        data=from_dataset("trials"),
        code=code("calibrate"),
    output:
        tables("calibrated", "signed_weights"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/calibrate.log",
    shell:
        RUN


rule compare_variability:
    input:
        data=from_dataset("trials"),
        code=code("compare_variability"),
    output:
        tables("combination", "combination_by_participant"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/compare_variability.log",
    shell:
        RUN


rule check_robustness:
    input:
        data=from_dataset("trials"),
        code=code("check_robustness"),
    output:
        tables("robustness"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/check_robustness.log",
    shell:
        RUN


rule check_design:
    input:
        data=from_dataset("trials", "weighted_loss"),
        code=code("check_design"),
    output:
        tables("design_check", "optimal_cohorts"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/check_design.log",
    shell:
        RUN


rule compare_conflicts:
    input:
        data=from_dataset("trials"),
        code=code("compare_conflicts"),
    output:
        tables("by_conflict", "strategies", "strategy_comparison"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(30),
    log:
        "results/logs/{dataset}/compare_conflicts.log",
    shell:
        RUN


rule extend_fusion:
    input:
        data=from_dataset("trials"),
        code=code("extend_fusion"),
    output:
        tables("covariance_models", "covariance_tests", "stated", "stated_tests", "decisions"),
    wildcard_constraints:
        dataset=of_kind("cue_combination"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/extend_fusion.log",
    shell:
        RUN
