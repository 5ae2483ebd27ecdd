"""Each paper across its datasets: its claims, its own figures and its report."""


def paper_datasets(paper):
    return available(*PAPERS[paper].kinds)


def originals(paper):
    """The shipped datasets that the scorecard draws on. A namesake with other trials is not one."""

    def origin(name):
        if dataset := origins.get(name):
            return dataset.source.name if dataset.source else "simulate" if dataset.simulate else "path"

    shipped = PAPERS[paper].shipped
    return [name for name in paper_datasets(paper) if name in shipped and origin(name) == shipped[name]]


def of_paper(paper, names):
    return tables(*names, folder=f"results/papers/{paper}")


def with_originals(paper, names):
    return [*results_of(originals(paper)), *of_paper(paper, names)]


def original_folders(paper):
    return json.dumps({"originals": [f"results/{name}" for name in originals(paper)]})


def simulation_settings(paper):
    """A paper's model recovery takes half a minute, and a lab's own study has no use for it."""
    wanted = any(name in study.datasets for name in PAPERS[paper].shipped)
    return json.dumps({"seed": study.seed, "wanted": wanted})


for key, paper in PAPERS.items():
    for step in paper.simulations:

        rule:
            name:
                step.script
            input:
                data=of_paper(key, step.reads),
                code=code(step.script),
            output:
                of_paper(key, step.writes),
            params:
                lambda _, key=key: simulation_settings(key),
            threads: 1
            resources:
                **needs(step.minutes),
            log:
                f"results/logs/papers/{step.script}.log",
            shell:
                RUN

    rule:
        name:
            paper.claims.script
        input:
            data=lambda _, key=key: with_originals(key, PAPERS[key].claims.reads),
            code=code(paper.claims.script),
        output:
            of_paper(key, paper.claims.writes),
        params:
            lambda _, key=key: original_folders(key),
        threads: 1
        resources:
            **needs(paper.claims.minutes),
        log:
            f"results/logs/papers/{paper.claims.script}.log",
        shell:
            RUN


rule draw_paper:
    input:
        data=lambda w: with_originals(w.paper, tables_of(PAPERS[w.paper].steps)),
        code=lambda wildcards: code(f"draw_{wildcards.paper}"),
    output:
        figure_folder("results/papers/{paper}", lambda wildcards: PAPERS[wildcards.paper].title),
    params:
        lambda wildcards: original_folders(wildcards.paper),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/draw_{paper}.log",
    shell:
        RUN


rule render_paper:
    input:
        data=lambda w: [
            *results_of(paper_datasets(w.paper)),
            f"results/papers/{w.paper}/figures",
            "results/scorecard.csv",
            notebook(w.paper),
        ],
        code=lambda wildcards: report_code(wildcards.paper),
    output:
        report_files("results/papers/{paper}", "Papers"),
    params:
        lambda w: json.dumps({"datasets": [f"results/{name}" for name in paper_datasets(w.paper)]}),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/render_{paper}.log",
    shell:
        RUN
