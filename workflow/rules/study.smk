"""The summaries of the whole study."""


def papers_with_data():
    return {name: paper.title for name, paper in PAPERS.items() if paper_datasets(name)}


def index_contents(_):
    sections = {"Datasets": available(*TABLES.keys() - {"rooms", "plan"}), "Rooms": available("rooms"), "Plans": available("plan")}
    cures = {names: public.cure(source) for names, source in left_out().items()}
    return json.dumps({"sections": sections, "papers": papers_with_data(), "left_out": cures})


rule score:
    input:
        data=lambda _: [f"results/papers/{name}/claims.csv" for name in papers_with_data()],
        code=[*code("score"), PACKAGE / "reports/published.csv"],
    output:
        report("results/scorecard.csv", category="Scorecard"),
    log:
        "results/logs/study/score.log",
    shell:
        RUN


rule write_index:
    input:
        data=lambda _: [
            *expand("results/{name}/{file}", name=available(*TABLES), file=["report.html", "headline.html", "provenance.json"]),
            *expand("results/papers/{name}/report.html", name=papers_with_data()),
            "results/scorecard.csv",
        ],
        code=[*code("write_index"), STYLESHEET],
    output:
        "results/index.html",
    params:
        index_contents,
    log:
        "results/logs/study/write_index.log",
    shell:
        RUN
