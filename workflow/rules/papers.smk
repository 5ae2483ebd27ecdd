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


def original_results(paper):
    return lambda _: results_of(originals(paper))


def original_folders(paper):
    return lambda _: json.dumps({"originals": [f"results/{name}" for name in originals(paper)]})


def simulations(paper):
    """A paper's model recovery takes half a minute, and a lab's own study has no use for it."""
    wanted = any(name in study.datasets for name in PAPERS[paper].shipped)
    return lambda _: json.dumps({"seed": study.seed, "wanted": wanted})


def of_paper(paper, *names):
    return tables(*names, folder=f"results/papers/{paper}")


def paper_figures(paper):
    return figure_folder(f"results/papers/{paper}", PAPERS[paper].title)


POOLED = of_paper("mcnamara_chen_2022", "pooled_weights", "pooled_regressions", "pooled_models")
THEORY = of_paper("mcnamara_chen_2022", "curves", "large_conflicts", "strategy_confusion")


rule explain_theory:
    input:
        data=[],
        code=code("explain_theory"),
    output:
        THEORY,
    params:
        simulations("mcnamara_chen_2022"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/explain_theory.log",
    shell:
        RUN


rule pool_groups:
    input:
        data=lambda _: [*results_of(originals("mcnamara_chen_2022")), *THEORY],
        code=code("pool_groups"),
    output:
        POOLED,
        of_paper("mcnamara_chen_2022", "claims"),
    params:
        original_folders("mcnamara_chen_2022"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/pool_groups.log",
    shell:
        RUN


rule draw_mcnamara_chen:
    input:
        data=lambda _: [*results_of(originals("mcnamara_chen_2022")), *POOLED, *THEORY],
        code=code("draw_mcnamara_chen"),
    output:
        paper_figures("mcnamara_chen_2022"),
    params:
        original_folders("mcnamara_chen_2022"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/draw_mcnamara_chen.log",
    shell:
        RUN


rule claims_of_yudice:
    input:
        data=original_results("yudice_2022"),
        code=code("claims_of_yudice"),
    output:
        of_paper("yudice_2022", "claims", "prior_weights", "fusion_benefit"),
    params:
        original_folders("yudice_2022"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/claims_of_yudice.log",
    shell:
        RUN


rule recover_models:
    input:
        data=[],
        code=code("recover_models"),
    output:
        of_paper("yudice_2022", "confusion"),
    params:
        simulations("yudice_2022"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/recover_models.log",
    shell:
        RUN


rule draw_yudice:
    input:
        data=of_paper("yudice_2022", "prior_weights", "fusion_benefit", "confusion"),
        code=code("draw_yudice"),
    output:
        paper_figures("yudice_2022"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/draw_yudice.log",
    shell:
        RUN


rule claims_of_tassinari:
    input:
        data=original_results("tassinari_2006"),
        code=code("claims_of_tassinari"),
    output:
        of_paper("tassinari_2006", "claims", "hit_surface", "observers"),
    params:
        original_folders("tassinari_2006"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/claims_of_tassinari.log",
    shell:
        RUN


rule draw_tassinari:
    input:
        data=of_paper("tassinari_2006", "hit_surface", "observers"),
        code=code("draw_tassinari"),
    output:
        paper_figures("tassinari_2006"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/draw_tassinari.log",
    shell:
        RUN


rule claims_of_kang:
    input:
        data=original_results("kang"),
        code=code("claims_of_kang"),
    output:
        of_paper("kang", "claims", "resolution"),
    params:
        original_folders("kang"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/claims_of_kang.log",
    shell:
        RUN


rule draw_kang:
    input:
        data=lambda _: [*results_of(originals("kang")), *of_paper("kang", "resolution")],
        code=code("draw_kang"),
    output:
        paper_figures("kang"),
    params:
        original_folders("kang"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/papers/draw_kang.log",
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
