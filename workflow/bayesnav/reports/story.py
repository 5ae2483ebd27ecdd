"""What a kind has to say of a folder of results. Reports, manuscripts and notebooks all use it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from bayesnav.reports.folder import Folder
from bayesnav.reports.page import Html

Words = Callable[[Folder], Iterable[str]]
Own = Callable[[str], pd.DataFrame]  # one participant's rows of a table, in one group


class Shown(NamedTuple):
    """The arguments of `Folder.table`."""

    name: str
    caption: str
    columns: str
    rows: pd.DataFrame | None = None


@dataclass(frozen=True, kw_only=True)
class Story:
    task: Callable[[Folder], str]  # unless the config has a `description`
    headline: Callable[[Folder], Html]
    methods: Words  # in the past tense, and only what was run
    results: Words  # in APA style
    tables: Callable[[Folder], Iterable[Shown]]  # the main ones
    references: Words
    # What differed between groups, if the kind has more to say of that than any kind does.
    differences: Callable[[Folder], Html] | None = None
    participant: Callable[[Folder, Own], Html] | None = None  # their plot and their fit
    legend: str = ""  # of that plot
