"""McNamara & Chen (2022): each dataset of kind `cue_combination`, then the paper as a whole."""

MCNAMARA_CHEN = "results/papers/mcnamara_chen_2022"
POOLED = tables("pooled_weights", "pooled_regressions", "pooled_models", folder=MCNAMARA_CHEN)
CUE_TABLES = (
    "trials",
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
)


def tables_of(datasets):
    return expand(from_dataset(*CUE_TABLES), dataset=datasets)


def chen_datasets():
    """A namesake that holds other trials must not pass for the paper's data."""
    sources = {name: dataset.source for name, dataset in study.datasets.items() if dataset.source}
    return [
        name
        for name in ("chen2017_exp1a", "chen2017_exp1b", "chen2017_exp4")
        if name in sources and sources[name].name == "chen2017" and files_of(name)
    ]


def chen_tables(_):
    return tables_of(chen_datasets())


def chen_folders(_):
    return json.dumps({"originals": [f"results/{name}" for name in chen_datasets()]})


rule ingest_cue_combination:
    input:
        data=raw_files,
        code=code("ingest_cue_combination"),
    output:
        from_dataset("trials"),
    params:
        own_settings,
    log:
        "results/logs/{dataset}/ingest_cue_combination.log",
    shell:
        RUN


rule fit_single_cues:
    input:
        data=from_dataset("trials"),
        code=code("fit_single_cues"),
    output:
        tables("single_cues"),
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
    log:
        "results/logs/{dataset}/check_design.log",
    shell:
        RUN


rule draw_cue_combination:
    input:
        data=from_dataset(*CUE_TABLES),
        code=code("draw_cue_combination"),
    output:
        figure_folder("results/{dataset}", "{dataset}"),
    log:
        "results/logs/{dataset}/draw_cue_combination.log",
    shell:
        RUN


rule report_cue_combination:
    input:
        data=[*from_dataset(*CUE_TABLES), "results/{dataset}/figures", notebook("cue_combination")],
        code=report_code("cue_combination"),
    output:
        report_files("results/{dataset}", "{dataset}"),
    log:
        "results/logs/{dataset}/report_cue_combination.log",
    shell:
        RUN


rule pool_groups:
    input:
        data=chen_tables,
        code=code("pool_groups"),
    output:
        POOLED,
    params:
        chen_folders,
    log:
        "results/logs/papers/pool_groups.log",
    shell:
        RUN


rule draw_mcnamara_chen:
    input:
        data=lambda _: [*chen_tables(_), *POOLED],
        code=code("draw_mcnamara_chen"),
    output:
        figure_folder(MCNAMARA_CHEN, PAPERS["mcnamara_chen_2022"]),
    params:
        chen_folders,
    log:
        "results/logs/papers/draw_mcnamara_chen.log",
    shell:
        RUN


rule report_mcnamara_chen:
    input:
        data=lambda _: [
            *tables_of(available("cue_combination")),
            *POOLED,
            f"{MCNAMARA_CHEN}/figures",
            "results/scorecard.csv",
            notebook("mcnamara_chen_2022"),
        ],
        code=report_code("mcnamara_chen_2022"),
    output:
        report_files(MCNAMARA_CHEN, PAPERS["mcnamara_chen_2022"]),
    params:
        lambda _: json.dumps({"datasets": [f"results/{name}" for name in available("cue_combination")]}),
    log:
        "results/logs/papers/report_mcnamara_chen.log",
    shell:
        RUN
