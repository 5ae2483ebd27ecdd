"""The sections of a paper's report, and its card on the index."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from bayesnav.reports import page, references
from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html
from bayesnav.reports.record import versions
from bayesnav.reports.scorecard import as_values, judged
from bayesnav.reports.story import Story

BASES = {
    "original data": "The paper's own trials",
    "other real data": "Other labs' trials",
    "computed": "Computed",
    "simulated": "Simulated participants",
}


def _claims(results: Folder) -> pd.DataFrame:
    return judged(results.analysis, as_values(results["claims"]))


def score_table(results: Folder, to_results: str = "../../") -> Html:
    """A paper's claims: first those that differ, under their reasons, and then all."""
    claims = _claims(results)
    return page.rendered(
        "claims",
        paper=results.analysis.title,
        differing=claims[claims.status == "differs"].groupby("why", sort=False),
        claims=claims,
        to_results=to_results,
    )


def headlines(folders: list[Folder], story: Mapping[str, Story]) -> Html:
    """For a paper's report: a link to each dataset's own, and its answers."""
    return page.joined(
        page.element("h3", page.link(results.title, f"../../{results.name}/report.html"))
        + (
            results.why_withheld()
            if results.withheld
            else page.folded("Its answers", story[results.kind].headline(results))
        )
        for results in folders
    )


def citations(methods: list[str], folders: list[Folder]) -> Html:
    cited = [citation for results in folders for citation in results.citations]
    return references.as_html(methods + cited) + page.element("p", versions(), "soft")


def card(results: Path, name: str, title: str) -> dict[str, object]:
    """A paper's claim, what we find, and how the scorecard's rows came out by basis."""
    paper = Folder(results / "papers" / name)
    run = _claims(paper).query("status != 'not run'")
    counts = [
        f"{BASES[basis]}: {len(own)} illustrated"
        if basis == "simulated"
        else f"{BASES[basis]}: {(own.status == 'reproduced').sum()} of {len(own)} reproduced"
        for basis, own in run.groupby("basis", sort=False)
    ]
    headline, scores = paper.saved_headline, score_table(paper, "")
    return {"name": name, "title": title, "headline": headline, "counts": counts, "scores": scores}
