"""The first and last steps of every entry. The rules in between are in each kind's own file."""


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
