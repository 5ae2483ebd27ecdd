"""Power for the experiments under `plans`."""

PLAN_RESULTS = ["results/{plan}/provenance.json", "results/{plan}/power.csv"]


def pilot_trials(wildcards):
    pilot = study.plans[wildcards.plan].pilot
    return [f"results/{pilot}/trials.csv"] if pilot else []


def plan_settings(wildcards):
    settings = study.plans[wildcards.plan].model_dump(exclude_unset=True)
    return json.dumps({"name": wildcards.plan, "seed": study.seed, "settings": settings})


def possible_plans():
    return [name for name, plan in study.plans.items() if plan.pilot in (None, *available())]


rule simulate_plan:
    input:
        data=pilot_trials,
        code=code("simulate_plan"),
    output:
        PLAN_RESULTS,
    params:
        plan_settings,
    log:
        "results/logs/{plan}/simulate_plan.log",
    shell:
        RUN


rule draw_plan:
    input:
        data=PLAN_RESULTS,
        code=code("draw_plan"),
    output:
        figure_folder("results/{plan}", "{plan}"),
    log:
        "results/logs/{plan}/draw_plan.log",
    shell:
        RUN


rule report_plan:
    input:
        data=[*PLAN_RESULTS, "results/{plan}/figures", notebook("plan")],
        code=report_code("plan"),
    output:
        report_files("results/{plan}", "{plan}"),
    log:
        "results/logs/{plan}/report_plan.log",
    shell:
        RUN
