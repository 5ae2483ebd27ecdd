"""The study's front page, and the sections that papers' reports share with it."""

from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd

from bayesnav.reports import page
from bayesnav.reports.folder import Folder, versions
from bayesnav.reports.page import Html


def score_table(path: Path, paper: str | None = None) -> Html:
    claims = pd.read_csv(path, dtype=str, keep_default_na=False)
    if paper:
        claims = claims[claims.paper == paper]
    parts = []
    for name, rows in claims.groupby("paper", sort=False):
        counts = ", ".join(f"{status}: {n}" for status, n in rows.status.value_counts().items())
        headings = {column: column.capitalize() for column in rows.columns.drop("paper")}
        fold = bool(paper) or (rows.status == "not run").all()
        parts.append(page.table(rows, f"{name}, {len(rows)} claims ({counts}).", headings, fold))
    meaning = (
        "“Reproduced” means that we get the printed digits or, for a claim of direction, a 95% "
        "interval with the right sign. It vouches for the computation, not for the conclusion. "
        "“Illustrated” values come from simulated participants, and confirm nothing."
    )
    return page.joined([page.element("p", meaning), *parts])


def headlines(folders: list[Folder], by_kind: Mapping[str, Callable[[Folder], Html]]) -> Html:
    """For a paper's report: each dataset's verdict, under a link to its own report."""
    return page.joined(
        page.element("h3", page.link(results.title, f"../../{results.name}/report.html"))
        + by_kind[results.record["kind"]](results)
        for results in folders
    )


def citations(methods: list[str], folders: list[Folder]) -> Html:
    cited = [citation for results in folders for citation in results.citations]
    return page.bullets(dict.fromkeys(methods + cited)) + page.element("p", versions(), "soft")


def index_page(
    results: Path,
    sections: Mapping[str, list[str]],
    papers: Mapping[str, str],
    left_out: Mapping[str, str],
) -> str:
    parts = [page.element("h1", "bayesnav results")]
    if left_out:
        reasons = (f"{names}: {cure}" for names, cure in left_out.items())
        notice = page.element("b", "Left out, as the public data could not be had")
        parts.append(page.element("div", notice + page.bullets(reasons), "notice"))
    if not any(sections.values()):
        parts.append(page.element("p", "No dataset was analysed. List yours in config.yaml."))
    for section, names in sections.items():
        parts += [page.element("h2", section)] * bool(names)
        for name in names:
            parts += [
                page.element("h3", page.link(Folder(results / name).title, f"{name}/report.html")),
                Html((results / name / "headline.html").read_text(encoding="utf-8")),
            ]
    if papers:
        links = (page.link(title, f"papers/{name}/report.html") for name, title in papers.items())
        parts += [page.element("h2", "Papers"), page.bullets(links)]
    parts += [page.element("h2", "Scorecard"), score_table(results / "scorecard.csv")]
    return page.page(page.joined(parts))
