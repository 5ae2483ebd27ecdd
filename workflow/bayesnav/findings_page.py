"""`python -m bayesnav.findings_page` writes docs/findings.md from a finished default study."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from bs4 import BeautifulSoup

from bayesnav.config import load_study
from bayesnav.pipeline.tasks import RESULTS
from bayesnav.reports.folder import Folder

INTRODUCTION = """# What the default study finds

Generated from its results, at seed 1, by `python -m bayesnav.findings_page`.
Each report has more."""
COLUMNS = ["claim", "published", "ours", "basis", "status"]


def _answers(results: Folder) -> Iterator[str]:
    yield f"\n### {results.title}\n"
    for answer in BeautifulSoup(results.saved_headline, "html.parser").select("p:has(> b)"):
        after = answer.find_next_sibling()
        more = after.get_text(" ") if after and after.name == "ul" else ""
        yield "- " + " ".join(f"{answer.text} {more}".split())


def page(names: list[str]) -> Iterator[str]:
    yield f"{INTRODUCTION}\n\n## Real participants"
    for results in (Folder(RESULTS / name) for name in names):
        yield from [] if results.simulated else _answers(results)
    yield "\n## The scorecard\n\nWithout the claims that simulated participants only illustrate."
    claims = pd.read_csv(RESULTS / "scorecard.csv", dtype=str).fillna("")
    for paper, rows in claims[claims.basis != "simulated"].groupby("paper", sort=False):
        yield f"\n### {paper}\n"
        for row in [map(str.capitalize, COLUMNS), ["---"] * len(COLUMNS), *rows[COLUMNS].values]:
            yield f"| {' | '.join(row)} |"


if __name__ == "__main__":
    study = load_study([Path("config.yaml")])
    names = [*study.datasets, *(name for name, entry in study.rooms.items() if entry.design)]
    Path("docs/findings.md").write_text("\n".join(page(names)) + "\n", encoding="utf-8")
