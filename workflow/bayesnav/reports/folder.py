"""A folder of results, as a report sees it, and the sections that every report has."""

import json
import platform
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

import pandas as pd

from bayesnav.core.tables import read_table
from bayesnav.ingest.screening import LEFT_OUT
from bayesnav.reports import page, tables
from bayesnav.reports.page import Html
from bayesnav.reports.wording import group_label

PACKAGES = ("bayesnav", "snakemake", "numpy", "scipy", "pandas", "seaborn", "papermill")


class Folder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.name = self.path.name
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, table: str) -> pd.DataFrame:
        if table not in self._tables:
            self._tables[table] = read_table(self.path / f"{table}.csv")
        return self._tables[table]

    @cached_property
    def record(self) -> dict[str, Any]:
        return json.loads((self.path / "provenance.json").read_bytes())

    @property
    def settings(self) -> dict[str, Any]:
        return self.record["settings"]

    @property
    def simulated(self) -> bool:
        return self.record["simulated"]

    @property
    def title(self) -> str:
        title = self.settings["title"] or self.name
        return (
            f"{title} (simulated)" if self.simulated and "simulated" not in title.lower() else title
        )

    @property
    def citations(self) -> list[str]:
        source = (self.settings.get("track") or self.settings).get("source") or {}
        cited = self.settings["citation"], source.get("citation")
        return [citation for citation in cited if citation]

    def heading(self) -> Html:
        notice = page.element("p", page.SIMULATED, "notice") if self.simulated else ""
        return page.element("h1", self.title) + notice

    def notices(self) -> Html:
        return page.joined(
            page.element("p", text, "notice") for text in self.record.get("notices", [])
        )

    def opening(self, condition: str = "condition") -> Html:
        """The title, any likely slip, and the analysed trials of each participant and condition."""
        kept = self["trials"].query("excluded == ''")
        counts = pd.crosstab([kept.group, kept.participant], kept[condition])
        headings = {
            f"count {place}": str(name).replace("_", " ") for place, name in enumerate(counts)
        }
        table = counts.set_axis(list(headings), axis=1).reset_index()
        least, most = counts.min(axis=None), counts.max(axis=None)
        each = f"{least:,} to {most:,}" if least < most else f"{most:,}"
        caption = (
            f"{len(kept):,} trials of {kept.participant.nunique():,} participants are analysed: "
            f"{each} for each participant and {condition}."
        )
        headings = {"group": "Group", "participant": "Participant"} | headings
        return self.heading() + self.notices() + tables.table(table, caption, headings)

    def figures(self) -> Html:
        listed = json.loads((self.path / "figures" / "captions.json").read_bytes())
        return page.joined(
            page.figure(
                self.path / "figures" / f"{entry['name']}.png", entry["caption"], entry["width"]
            )
            for entry in listed
            if entry["in_report"]
        )

    def of_group(self, table: str, group: str) -> pd.DataFrame:
        return self[table][self[table].group == group]

    def headline(self, table: str, *topics: Callable[[Self, str], Iterable[str]]) -> Html:
        """An item for each group in `table`, from each topic's sentences; and who is left out."""
        lines = []
        for group, rows in self[table].groupby("group"):
            label = page.element("b", f"{group_label(group, rows.participant.nunique())}.")
            sentences = (sentence for words in topics for sentence in words(self, group))
            lines.append(label + " " + Html("<br>\n").join(sentences))
        return page.bullets(lines) + self.losses()

    def findings_by_group(
        self, table: str, topics: Mapping[str, Callable[[Self, str], Iterable[str]]]
    ) -> Html:
        """For each group in `table`, the sentences that each topic's function words."""
        return page.joined(
            page.topics(
                group_label(group, rows.participant.nunique()),
                {topic: list(words(self, group)) for topic, words in topics.items()},
            )
            for group, rows in self[table].groupby("group")
        )

    def losses(self, most: int = 5) -> Html:
        """Who is missing from the results, in whole or for a condition, and why."""
        trials = self["trials"].query("participant != ''")
        analysed = (
            (trials.excluded == "").groupby([trials.group, trials.participant]).transform("any")
        )
        lost = trials[~analysed | trials.excluded.str.startswith(LEFT_OUT)]
        lost = lost[(lost.group != "") & ~lost.excluded.str.startswith("ragged")]
        reasons = lost.groupby(["group", "participant"]).excluded.agg(lambda r: r.mode()[0])
        named = []
        for (group, participant), reason in reasons.head(most).items():
            who = f"participant {participant}" + ("" if group == "all" else f" in {group}")
            named.append(f"{who} ({reason.removeprefix(LEFT_OUT)})")
        if many := len(reasons) > most:
            named.append(f"and {len(reasons) - most} more, listed under Exclusions")
        text = f"Left out, in whole or in part: {'; '.join(named)}."
        return page.element("p", text, "notice" if many else "soft") if named else Html()

    def exclusions(self) -> Html:
        trials = self["trials"]
        left_out = trials[trials.excluded != ""]
        summary = f"{len(left_out):,} of the {len(trials):,} rows of trials.csv are left out."
        if "file" in trials and (shared := trials.duplicated(["file", "line"]).sum()):
            summary += f" {shared:,} of its rows repeat a trial that serves another group too."
        counts = left_out.groupby(["excluded", "group"]).participant.agg(
            rows="size", participants=lambda ids: ", ".join(filter(None, ids.unique()))
        )
        headings = {
            "excluded": "Reason",
            "group": "Group",
            "rows": "Rows",
            "participants": "Participants",
        }
        return page.element("p", summary) + tables.table(counts.reset_index(), "", headings)

    def provenance(self) -> Html:
        files = pd.DataFrame(self.record["files"].items(), columns=["file", "hash"])
        shown = dict(self.settings)
        if source := shown.get("source"):  # its hashes are in the table
            shown["source"] = {key: source[key] for key in ("name", "url", "select")}
        settings = json.dumps(shown, indent=1, ensure_ascii=False)
        return page.joined(
            [
                page.element("p", f"Seed {self.record['seed']}. {versions()}"),
                tables.table(files, "Input files.", {"file": "File", "hash": "SHA-256"}),
                page.folded("Show the settings", page.element("pre", settings, "scroll")),
            ]
        )


def stacked(folders: list[Folder], table: str) -> pd.DataFrame:
    """One table of several datasets, end to end."""
    return pd.concat([f[table].assign(dataset=f.name) for f in folders], ignore_index=True)


def versions() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return f"Python {platform.python_version()}, {packages}."
