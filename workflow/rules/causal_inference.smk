"""Datasets of kind `causal_inference`."""

TABLES["causal_inference"] = ("causal_inference", "model_comparison", "predictive_checks", "eccentricity")


rule infer_causes:
    input:
        data=from_dataset("trials"),
        code=code("infer_causes"),
    output:
        tables(*TABLES["causal_inference"]),
    wildcard_constraints:
        dataset=of_kind("causal_inference"),
    threads: 1
    resources:
        **needs(60),
    log:
        "results/logs/{dataset}/infer_causes.log",
    shell:
        RUN
