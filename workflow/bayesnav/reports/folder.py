"""A folder of results, as a report sees it: its tables and figures, and who was left out."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

import pandas as pd

from bayesnav.core.declarations import places
from bayesnav.core.tables import read_table
from bayesnav.ingest.screening import LEFT_OUT
from bayesnav.reports import page, tables
from bayesnav.reports.page import Html
from bayesnav.reports.record import Record
from bayesnav.reports.references import known
from bayesnav.reports.wording import capital, group_label, group_name, plain, with_names


class Folder(Record):
    def __init__(self, path: str | Path) -> None:
        super().__init__(path)
        self._tables: dict[str, pd.DataFrame] = {}
        self._source: Mapping[str, pd.DataFrame] = {}
        self._shown: set[str] = set()

    @classmethod
    def in_memory(
        cls, tables: Mapping[str, pd.DataFrame], notes: dict[str, Any], settings: dict[str, Any]
    ) -> Self:
        folder = cls(notes["name"])
        folder.notes, folder.record, folder._source = notes, notes | {"settings": settings}, tables
        return folder

    def __getitem__(self, table: str) -> pd.DataFrame:
        if table not in self._tables:
            self._tables[table] = (
                self._source[table]
                if self._source
                else read_table(self.path / f"{table}.csv", self.analysis.tables[table])
            )
        return self._tables[table]

    @cached_property
    def analysis(self) -> Any:
        """The declaration of its kind or its paper."""
        return resolve_name(places()[self.name if self.path.parent.name == "papers" else self.kind])

    @property
    def has_people(self) -> bool:
        return "estimates" in self.analysis.tables

    @property
    def citations(self) -> list[str]:
        source = self._reader.get("source") or {}
        public = source.get("name") if source.get("name") in known() else source.get("citation")
        cited = self.settings.get("citation"), public
        return [citation for citation in cited if citation]

    def rows_and_headings(
        self, name: str, columns: str, rows: pd.DataFrame | None = None
    ) -> tuple[pd.DataFrame, dict[str, str]]:
        cues = self.settings.get("cues", {}) if self.path.parent.name != "papers" else {}
        headings = self.analysis.tables[name].headings(columns)
        return self[name] if rows is None else rows, {
            k: with_names(h, cues) for k, h in headings.items()
        }

    def table(
        self, name: str, caption: str, columns: str, rows: pd.DataFrame | None = None
    ) -> Html:
        """These columns of a table, or of `rows` made from it, under their declared headings."""
        rows, headings = self.rows_and_headings(name, columns, rows)
        return tables.table(rows, caption, headings, file=f"{name}.csv")

    def figures(self, names: str = ".*", most: int | None = None) -> Html:
        """Those not shown yet whose name starts with this pattern."""
        listed = json.loads((self.path / "figures" / "captions.json").read_bytes())
        chosen = [
            entry
            for entry in listed
            if entry["in_report"]
            and entry["name"] not in self._shown
            and re.match(names, entry["name"])
        ][:most]
        self._shown.update(entry["name"] for entry in chosen)
        images = ((self.path / "figures" / f"{entry['name']}.png").read_bytes() for entry in chosen)
        return page.joined(
            page.rendered("figure", **entry, image=base64.b64encode(image).decode())
            for entry, image in zip(chosen, images, strict=True)
        )

    def of_group(self, table: str, group: str) -> pd.DataFrame:
        return self[table][self[table].group == group]

    def answer(self, question: str, *topics: Callable[[Self, str], Iterable[str]]) -> Html:
        """Each topic's sentences for each group, if there are any."""
        groups, lines = self["people"].groupby("group").individuals.sum(), []
        for group, count in groups.items():
            sentences = [capital(plain(text)) for words in topics for text in words(self, group)]
            label = f"{group_label(group, count)}. " if len(groups) > 1 else ""
            lines += [label + " ".join(sentences)] if sentences else []
        if len(lines) > 1:
            return page.answer(question, "", "") + page.bullets(lines)
        return page.joined(page.answer(question, "", line) for line in lines)

    def findings_by_group(self, topics: Mapping[str, Callable[[Self, str], Iterable[str]]]) -> Html:
        """The sentences that each topic's function words. Several groups are folded."""
        parts, groups = [], self["people"].groupby("group").individuals.sum()
        for group, count in groups.items():
            found = page.topics(
                {
                    topic: [
                        capital(text if "`" in text else plain(text)) for text in words(self, group)
                    ]
                    for topic, words in topics.items()
                }
            )
            parts.append(
                page.folded(group_label(group, count), found) if len(groups) > 1 else found
            )
        return page.joined(parts)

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
            who = f"participant {participant}" + (
                "" if group == "all" else f" in {group_name(group)}"
            )
            named.append(f"{who} ({plain(reason.removeprefix(LEFT_OUT))})")
        if many := len(reasons) > most:
            named.append(f"and {len(reasons) - most} more, listed under Participants")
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
        return page.element("p", summary) + tables.table(
            counts.reset_index(), "What was left out.", headings
        )


def trusted(paths: Iterable[str | Path]) -> list[Folder]:
    """The folders whose findings are not withheld."""
    return [folder for folder in map(Folder, paths) if not folder.withheld]


def stacked(folders: list[Folder], table: str) -> pd.DataFrame:
    """One table of several datasets, end to end, without those that are withheld."""
    parts = [f[table].assign(dataset=f.name)[: 0 if f.withheld else None] for f in folders]
    return pd.concat(parts, ignore_index=True)
