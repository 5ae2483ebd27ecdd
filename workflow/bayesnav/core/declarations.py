"""How a kind or a paper declares itself. Nothing here, or in a declaration, imports NumPy.

A kind is a folder with a `kind.py`, and a paper is a folder in papers/ with a `paper.py`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bayesnav.core.settings import Settings

PACKAGE = Path(__file__).parents[1]
NOTES = "notes.json"  # what the first step of an entry found out, for all later ones
WORDS = ("title", "description", "citation")  # settings that reach only reports
DISPLAY = (*WORDS, "unit", "cues")  # or figures too


class Column(NamedTuple):
    type: type
    heading: str


def text(heading: str) -> Column:
    return Column(str, heading)


# Any table may have these.
COMMON = {
    "dataset": text("Dataset"),
    "group": text("Group"),
    "participant": text("Participant"),
    "condition": text("Condition"),
    "note": text("Note"),
    "n": Column(float, "n"),
    "simulated": Column(bool, "Simulated"),
    "withheld": text("Withheld for"),
}
# A number `x` may come with these, as `x_se` and so on.
COMPANIONS = {
    "se": Column(float, "SE"),
    "low": Column(float, "95% from"),
    "high": Column(float, "to"),
    "flag": text("Flag"),
}


@dataclass(frozen=True)
class Table:
    name: str
    about: str
    keys: str  # the columns that tell its rows apart, with spaces between them
    columns: Mapping[str, Column | str]  # a heading alone stands for a column of numbers
    verdict: Sequence[str] = ()  # the columns that are withheld after a likely mistake
    by_model: str = ""  # a pattern for further columns of numbers, which are named after models
    is_open: bool = False  # to a lab's own columns, of any type

    def find(self, name: str) -> Column | None:
        if found := self.columns.get(name) or COMMON.get(name):
            return Column(float, found) if isinstance(found, str) else found
        stem, _, suffix = name.rpartition("_")
        if suffix in COMPANIONS and self.find(stem):
            return COMPANIONS[suffix]
        if name.startswith("log_") and (factor := self.find(name.removeprefix("log_"))):
            return Column(float, f"Log {factor.heading}")
        if self.by_model and re.fullmatch(self.by_model, name):
            return Column(float, name.replace("_", " ").capitalize())
        return None

    def __getitem__(self, name: str) -> Column:
        column = self.find(name) or (Column(object, name) if self.is_open else None)
        if not column:
            raise LookupError(f'The table "{self.name}" does not declare the column "{name}".')
        return column

    def headings(self, columns: str) -> dict[str, str]:
        return {name: self[name].heading for name in columns.split()}


def file_name(item: Table | str) -> str:
    return item if isinstance(item, str) else f"{item.name}.csv"


@dataclass(frozen=True)
class Step:
    """A rule, and a script in workflow/scripts/, of the same name."""

    name: str
    reads: Sequence[Table | str] = ()
    writes: Sequence[Table | str] = ()
    settings: Sequence[str] = ()  # it gets no others, and reruns only if one of these changes
    # The functions that a script shared by several kinds calls, as `module:function`.
    calls: Mapping[str, str] = field(default_factory=dict)
    each: str = ""  # a setting that lists tasks, each of which is a job with a folder of its own
    only_with: str = ""  # a setting without which the step has no job
    on_request: bool = False  # too slow for the default run
    minutes: int = 10  # to ask of a cluster
    memory_mb: int = 1500

    @property
    def tables(self) -> dict[str, Table]:
        return {item.name: item for item in (*self.reads, *self.writes) if isinstance(item, Table)}


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """The steps that fill a folder of results, ahead of its figures and its report."""

    name: str  # also that of its notebook
    steps: Sequence[Step]
    draw: str = ""  # a `module:function` that gives the figures of such a folder

    @property
    def tables(self) -> dict[str, Table]:
        made = (item for step in self.steps for item in step.writes)
        return {item.name: item for item in made if isinstance(item, Table)}


class Layout(NamedTuple):
    """What a raw file of a kind holds, by which `inspect` knows it."""

    columns: str  # with spaces between them
    codes: str = ""  # the values of the first column, where they are fixed
    is_choice: bool = False  # if so, the first column takes about two values


@dataclass(frozen=True, kw_only=True)
class Kind(Analysis):
    settings: type[Settings]
    story: str  # as `module:NAME`: what its report and its manuscript say
    section: str = "datasets"  # of config.yaml
    case: str = "condition"  # the column by which a report counts trials
    layouts: Sequence[Layout] = ()
    validation: Sequence[Step] = ()  # for `snakemake validate`, whose report shows their tables
    # What each measure in estimates.csv is called in a sentence. It may hold {cue_a} or {cue_b}.
    measures: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Paper(Analysis):
    """Its last step gives its claims, from the results of the entries in `shipped`."""

    title: str
    order: int  # among the papers
    kinds: Sequence[str]
    shipped: Mapping[str, str | None]  # each entry's source, by which a namesake is told from it
    reasons: Mapping[str, str]  # why a claim may differ: the first pattern that its key starts with

    @property
    def published(self) -> Path:
        return PACKAGE / "papers" / self.name / "published.csv"


def _declared(pattern: str, name: str) -> list[str]:
    paths = (path.relative_to(PACKAGE.parent) for path in sorted(PACKAGE.glob(pattern)))
    return [f"{'.'.join(path.with_suffix('').parts)}:{name}" for path in paths]


@cache
def places() -> dict[str, str]:
    """Where each kind, paper and other analysis is declared, as `module:NAME`."""
    found = _declared("*/kind.py", "KIND") + _declared("papers/*/paper.py", "PAPER")
    found += _declared("*/*/analysis.py", "ANALYSIS")
    return {resolve_name(place).name: place for place in found}


@cache
def kinds() -> dict[str, Kind]:
    return {kind.name: kind for kind in map(resolve_name, _declared("*/kind.py", "KIND"))}


def papers() -> dict[str, Paper]:
    declared = (paper for paper in map(resolve_name, places().values()) if isinstance(paper, Paper))
    return {paper.name: paper for paper in sorted(declared, key=lambda paper: paper.order)}
