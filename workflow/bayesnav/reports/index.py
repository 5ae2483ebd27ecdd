"""The study's front page, and the sections that papers' reports share with it."""

from collections.abc import Callable, Collection, Mapping
from itertools import chain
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
        + (by_kind[results.kind] if not results.withheld else Folder.why_withheld)(results)
        for results in folders
    )


def citations(methods: list[str], folders: list[Folder]) -> Html:
    cited = [citation for results in folders for citation in results.citations]
    return page.bullets(dict.fromkeys(methods + cited)) + page.element("p", versions(), "soft")


def _card(results: Path, name: str, title: str) -> dict[str, object]:
    """A paper's claim, what we find, and how the scorecard's rows came out by basis."""
    claims = pd.read_csv(results / "scorecard.csv")
    run = claims[(claims.paper == title) & (claims.status != "not run")]
    counts = [
        f"{BASES[basis]}: {len(own)} illustrated"
        if basis == "simulated"
        else f"{BASES[basis]}: {(own.status == 'reproduced').sum()} of {len(own)} reproduced"
        for basis, own in run.groupby("basis", sort=False)
    ]
    headline = Folder(results / "papers" / name).saved_headline
    return {"name": name, "title": title, "headline": headline, "counts": counts}


def index_page(
    results: Path,
    sections: Mapping[str, list[str]],
    papers: Mapping[str, str],
    own: Collection[str],
    failed: Collection[str] = (),
    **lists: Collection[str],
) -> str:
    """A lab's `own` datasets come first. After a failed run, `papers` is empty."""
    return page.TEMPLATES.get_template("index.html").render(
        title="bayesnav results",
        own=[Folder(results / name) for name in chain(*sections.values()) if name in own],
        sections={
            heading: [Folder(results / name) for name in names if name not in own]
            for heading, names in sections.items()
        },
        papers=[_card(results, name, title) for name, title in papers.items()],
        failed=failed,
        scorecard="" if failed else score_table(results / "scorecard.csv"),
        **lists,
    )
