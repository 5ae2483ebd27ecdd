"""A folder of results, as a report sees it, and the sections that every report has."""

import json
import platform
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

import pandas as pd

from bayesnav.core.declarations import NOTES, places
from bayesnav.core.receipts import sha256
from bayesnav.core.shared_tables import UNKNOWN
from bayesnav.core.tables import read_table
from bayesnav.ingest.patterns import FIELD
from bayesnav.ingest.screening import LEFT_OUT
from bayesnav.reports import page, tables
from bayesnav.reports.page import Html
from bayesnav.reports.wording import counted, group_label

HOLDS_NAMES = "path|url|files?|select|sheet|groups"
PACKAGES = ("bayesnav", "snakemake", "numpy", "scipy", "pandas", "seaborn", "papermill")


class Folder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.name = self.path.name
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, table: str) -> pd.DataFrame:
        if table not in self._tables:
            self._tables[table] = read_table(
                self.path / f"{table}.csv", self.analysis.tables[table]
            )
        return self._tables[table]

    @cached_property
    def notes(self) -> dict[str, Any]:
        """What ingestion found. Unlike the record, a new title leaves these as they are."""
        return json.loads((self.path / NOTES).read_bytes())

    @property
    def kind(self) -> str:
        return self.notes["kind"]

    @cached_property
    def analysis(self) -> Any:
        """The declaration of its kind or its paper."""
        return resolve_name(places()[self.name if self.path.parent.name == "papers" else self.kind])

    @property
    def withheld(self) -> list[str]:
        """The checks that found a likely mistake, which the config does not confirm."""
        return self.notes["withheld"]

    @cached_property
    def record(self) -> dict[str, Any]:
        return json.loads((self.path / "provenance.json").read_bytes())

    @property
    def settings(self) -> dict[str, Any]:
        return self.record["settings"]

    @property
    def simulated(self) -> bool:
        return self.notes["simulated"]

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
        return page.joined(page.element("p", text, "notice") for text in self.notes["notices"])

    def why_withheld(self) -> Html:
        return page.element(
            "p",
            "The findings are withheld, because the input has a likely mistake. Mend it or, if the "
            f"data are right as they are, add `confirmed: [{', '.join(self.withheld)}]` to this "
            "entry in config.yaml.",
        )

    @property
    def saved_headline(self) -> Html:
        return Html((self.path / "headline.html").read_text(encoding="utf-8"))

    def opening(self) -> Html:
        """The title, any notice, and the analysed trials of each participant and condition."""
        kept, condition = self["trials"].query("excluded == ''"), self.analysis.case
        counts = pd.crosstab([kept.group, kept.participant], kept[condition])
        headings = {
            f"count {place}": str(name).replace("_", " ") for place, name in enumerate(counts)
        }
        table = counts.set_axis(list(headings), axis=1).reset_index()
        least, most = counts.min(axis=None), counts.max(axis=None)
        each = f"{least:,} to {most:,}" if least < most else f"{most:,}"
        people = self["people"].groupby("person").individuals.max().sum()
        who = f"{people:,} participants"
        if (self["groups"].varies == UNKNOWN).any():
            who = f"{people:,} ids, which are {len(counts):,} people if no id is one in two groups,"
        caption = (
            f"{len(kept):,} trials of {who} are analysed: {each} for each participant and "
            f"{condition}."
        )
        headings = {"group": "Group", "participant": "Participant"} | headings
        return self.heading() + self.notices() + tables.table(table, caption, headings)

    def table(
        self, name: str, caption: str, columns: str, rows: pd.DataFrame | None = None
    ) -> Html:
        """These columns of a table, or of `rows` made from it, under their declared headings."""
        headings = self.analysis.tables[name].headings(columns)
        return tables.table(
            self[name] if rows is None else rows, f"{caption} ({name}.csv)", headings
        )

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

    @property
    def _from_names(self) -> str:
        """A pattern for the columns that come from a file's name."""
        patterns = [self.settings.get("path"), (self.settings.get("source") or {}).get("select")]
        fields = set(re.findall(FIELD, str(patterns))) - {"participant", "group"}
        return "|".join(
            ["(?:file|sheet)[ _]?name", *sorted(fields - {*self.settings.get("factors", ())})]
        )

    def provenance(self) -> Html:
        """Without the names of files, which often hold the names of people."""
        hashes = sorted(self.notes["files"].values())
        files = (
            f" The SHA-256 of the sorted hashes of the {counted(len(hashes), 'input file')} is "
            f"{sha256(''.join(hashes).encode())}. provenance.json has each one's."
        )
        settings = json.dumps(
            _without_names(self.settings, self._from_names), indent=1, ensure_ascii=False
        )
        text = f"Seed {self.notes['seed']}. {versions()}{files * bool(hashes)}"
        return page.element("p", text) + page.folded(
            "Show the settings", page.element("pre", settings, "scroll")
        )


def _without_names(settings: Any, columns: str, key: str = "") -> Any:
    is_text = isinstance(settings, str)
    if settings and (
        re.fullmatch(f"{HOLDS_NAMES}|{columns}", key, re.IGNORECASE)
        or (is_text and key == "participants")  # elsewhere, a count
        or (is_text and re.search(rf"(?:{columns})`?\s*[=!]=", settings, re.IGNORECASE))
    ):
        return "…"
    if isinstance(settings, dict):
        return {key: _without_names(value, columns, key) for key, value in settings.items()}
    return (
        [_without_names(x, columns) for x in settings] if isinstance(settings, list) else settings
    )


def trusted(paths: Iterable[str | Path]) -> list[Folder]:
    """The folders whose findings are not withheld."""
    return [folder for folder in map(Folder, paths) if not folder.withheld]


def stacked(folders: list[Folder], table: str) -> pd.DataFrame:
    """One table of several datasets, end to end, without those that are withheld."""
    parts = [f[table].assign(dataset=f.name)[: 0 if f.withheld else None] for f in folders]
    return pd.concat(parts, ignore_index=True)


def versions() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return f"Python {platform.python_version()}, {packages}."
