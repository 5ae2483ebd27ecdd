"""Power for the experiments under `plans`."""

TABLES["plan"] = ("power",)


def pilot_trials(wildcards):
    pilot = study.plans[wildcards.dataset].pilot
    return [f"results/{pilot}/trials.csv"] if pilot else []


def plan_settings(wildcards):
    settings = study.plans[wildcards.dataset].model_dump(exclude_unset=True)
    return json.dumps({"name": wildcards.dataset, "seed": study.seed, "settings": settings})


rule simulate_plan:
    input:
        data=pilot_trials,
        code=code("simulate_plan"),
    output:
        from_dataset("power"),
    params:
        plan_settings,
    wildcard_constraints:
        dataset=of_kind("plan"),
    threads: 1
    resources:
        **needs(240),
    log:
        "results/logs/{dataset}/simulate_plan.log",
    shell:
        RUN
