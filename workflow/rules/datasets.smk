"""From a dataset's files to its report. Rooms and plans share the last two rules."""


def kind_of(wildcards):
    return KINDS[wildcards.dataset]


def own_results(wildcards):
    return results_of([wildcards.dataset])


rule ingest:
    input:
        data=raw_files,
        code=lambda wildcards: code(f"ingest_{kind_of(wildcards)}"),
    output:
        from_dataset("trials"),
    params:
        own_settings,
    wildcard_constraints:
        dataset=one_of(study.datasets),
    threads: 1
    resources:
        **needs(30, 3000),
    log:
        "results/logs/{dataset}/ingest.log",
    shell:
        RUN


# A rule for each analysis in bayesnav/pipeline/steps.py, such as `fit_single_cues`.
for kind, steps in STEPS.items():
    for step in steps:

        rule:
            name:
                step.script
            input:
                data=from_dataset(*step.reads),
                code=code(step.script),
            output:
                tables(*step.writes),
            wildcard_constraints:
                dataset=of_kind(kind),
            priority: int(any(table in later.reads for later in steps for table in step.writes))  # others wait
            threads: 1
            resources:
                **needs(step.minutes),
            log:
                "results/logs/{dataset}/" + step.script + ".log",
            shell:
                RUN


rule draw:
    input:
        data=own_results,
        code=lambda wildcards: code(f"draw_{kind_of(wildcards)}"),
    output:
        figure_folder("results/{dataset}", "{dataset}"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/draw.log",
    shell:
        RUN


rule render:
    input:
        data=lambda w: [*own_results(w), f"results/{w.dataset}/figures", notebook(kind_of(w))],
        code=lambda wildcards: report_code(kind_of(wildcards)),
    output:
        report_files("results/{dataset}", "{dataset}"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/{dataset}/render.log",
    shell:
        RUN
