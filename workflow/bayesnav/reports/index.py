"""The study's front page, and the sections that papers' reports share with it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

import pandas as pd

from bayesnav.reports import page, tables
from bayesnav.reports.folder import Folder, versions
from bayesnav.reports.page import Html

BASES = {
    "original data": "The paper's own trials",
    "other real data": "Other labs' trials",
    "computed": "Computed",
    "simulated": "Simulated participants",
}


def score_table(path: Path, paper: str | None = None) -> Html:
    claims = pd.read_csv(path, dtype=str, keep_default_na=False)
    if paper:
        claims = claims[claims.paper == paper]
    parts = []
    for name, rows in claims.groupby("paper", sort=False):
        counts = ", ".join(f"{status}: {n}" for status, n in rows.status.value_counts().items())
        headings = {column: column.capitalize() for column in rows.columns.drop("paper")}
        parts.append(tables.table(rows, f"{name}, {len(rows)} claims ({counts}).", headings))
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


def _glance(results: Path, papers: Mapping[str, str]) -> Html:
    """For each paper: its claim, what we find, and how the scorecard's rows came out by basis."""
    claims, rows = pd.read_csv(results / "scorecard.csv"), []
    for name, title in papers.items():
        run = claims[(claims.paper == title) & (claims.status != "not run")]
        counts = [
            f"{BASES[basis]}: {len(own)} illustrated"
            if basis == "simulated"
            else f"{BASES[basis]}: {(own.status == 'reproduced').sum()} of {len(own)} reproduced"
            for basis, own in run.groupby("basis", sort=False)
        ]
        found = Html((results / "papers" / name / "headline.html").read_text(encoding="utf-8"))
        card = page.element("h3", page.link(title, f"papers/{name}/report.html")) + found
        rows.append(page.element("div", card + page.element("p", "; ".join(counts) + ".", "soft")))
    return page.element("div", page.joined(rows), "cards")


def index_page(
    results: Path,
    sections: Mapping[str, list[str]],
    papers: Mapping[str, str],
    left_out: Mapping[str, str],
    own: Collection[str] = (),
    failed: Collection[str] = (),
) -> str:
    """A lab's `own` datasets come first. After a failed run, `papers` is empty."""

    def entries(heading: str, names: list[str]) -> Iterator[Html]:
        if names:
            yield page.element("h2", heading)
        for folder in (Folder(results / name) for name in names):
            yield page.element("h3", page.link(folder.title, f"{folder.name}/report.html"))
            yield folder.notices()
            yield Html((folder.path / "headline.html").read_text(encoding="utf-8"))

    parts = [page.element("h1", "bayesnav results")]
    if failed:
        text = f"The last run failed for: {', '.join(failed)}. The logs are in results/logs/."
        parts.append(page.element("p", text, "notice"))
    if left_out:
        reasons = (f"{names}: {cure}" for names, cure in left_out.items())
        notice = page.folded(
            f"Left out, as the public data could not be had: {', '.join(left_out)}",
            page.bullets(reasons),
        )
        parts.append(page.element("div", notice, "notice"))
    if not any(sections.values()):
        parts.append(page.element("p", "No dataset was analysed. List yours in config.yaml."))
    parts += entries(
        "Your data", [name for names in sections.values() for name in names if name in own]
    )
    if papers and own:
        parts.append(page.element("h2", "The papers"))
    if papers:
        parts.append(_glance(results, papers))
    for section, names in sections.items():
        parts += entries(section, [name for name in names if name not in own])
    if not failed:
        parts += [page.element("h2", "Scorecard"), score_table(results / "scorecard.csv")]
    return page.page(page.joined(parts))
