"""The summaries of the whole study."""

INDEXED = "results/logs/study/indexed"  # absent while the index is that of a failed run


def papers_with_data():
    return {name: paper.title for name, paper in PAPERS.items() if paper_datasets(name)}


def report_folders():
    return [*available(*TABLES), *(f"papers/{name}" for name in papers_with_data())]


def reports():
    pages = expand("results/{folder}/{page}", folder=report_folders(), page=["report.html", "headline.html"])
    return [*pages, "results/scorecard.csv"]


def everything(_):
    """Snakemake remakes a missing file only if it is asked for by name."""
    figures = expand("results/{folder}/figures", folder=report_folders())
    return ["results/index.html", INDEXED, *reports(), *figures, *results_of(available(*TABLES))]


def index_contents(_=None):
    sections = {"Datasets": available(*STEPS), "Rooms": available("rooms"), "Plans": available("plan")}
    cures = {names: public.cure(source) for names, source in left_out().items()}
    own = [name for name, files in own_files.items() if files]
    return json.dumps({"sections": sections, "papers": papers_with_data(), "left_out": cures, "own": own})


def backdate(paths):
    """Snakemake would take older results for current ones, and never repeat the job that failed."""
    for path in paths:
        os.utime(path, (1, 1))  # not 0, which it reads as no date


def index_what_succeeded(failed):
    from bayesnav.reports.index import index_page

    def is_done(name):
        return name not in failed and Path(f"results/{name}/headline.html").is_file()

    contents = json.loads(index_contents())
    contents["sections"] = {title: list(filter(is_done, names)) for title, names in contents["sections"].items()}
    index = Path("results/index.html")
    index.write_text(index_page(index.parent, **contents | {"papers": {}}, failed=failed), encoding="utf-8")
    backdate([index])
    Path(INDEXED).unlink(missing_ok=True)


onstart:
    # Snakemake's limit of 100 jobs a second, which we never reach, sets one more timer polling
    # after each job. That costs the default study two minutes of CPU, and no option turns it off.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if workflow.local_exec and limit and limit.max_jobs / limit.timespan >= 100:
        workflow.scheduler.job_rate_limiter = None


onerror:
    # Snakemake's own account of a failed job is long, and buries the sentence that matters.
    logs = [Path(path) for path in re.findall(r"log: (\S+) \(check log", Path(log[0]).read_text(encoding="utf-8"))]
    for path in filter(Path.is_file, dict.fromkeys(logs)):
        print(f"\n{path.read_text(encoding='utf-8')}", file=sys.stderr)
    if failed := [name for name in KINDS if any(path.parent.name == name for path in logs)]:
        with suppress(OSError, ValueError):  # as on a full disk
            backdate(path for name in failed for path in Path("results", name).rglob("*"))
            index_what_succeeded(failed)


rule score:
    input:
        data=lambda _: [f"results/papers/{name}/claims.csv" for name in papers_with_data()],
        code=[*code("score"), PACKAGE / "reports/published.csv"],
    output:
        report("results/scorecard.csv", category="Scorecard"),
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/study/score.log",
    shell:
        RUN


rule write_index:
    input:
        data=lambda _: [*reports(), *expand("results/{name}/provenance.json", name=available(*TABLES))],
        code=[*code("write_index"), STYLESHEET],
    output:
        "results/index.html",
        touch(INDEXED),
    params:
        index_contents,
    threads: 1
    resources:
        **needs(),
    log:
        "results/logs/study/write_index.log",
    shell:
        RUN
