"""Result tables on disk. Labels come back as they went in, and stay text in a spreadsheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

# Columns that hold users' text, or may hold none.
LABELS = re.compile(
    "group|participant|condition|task|pool|sequence|trained_on|dataset|file|excluded|note|test|measure"
    "|strategy|level|report|loss|favoured|not_identified|panel|familiar|actual|case|code|part|role|.*_flag"
)
# A spreadsheet would run these as formulas. A leading apostrophe stops it.
FORMULA_START = r"^(?=['=@\t\r]|[+-](?![\d.]*$))"


def write_table(table: pd.DataFrame, path: Path) -> None:
    labels = list(filter(LABELS.fullmatch, table))
    quoted = {name: table[name].map(_quoted(table[name])) for name in labels}
    table.assign(**quoted).to_csv(path, index=False, lineterminator="\n")


def _quoted(labels: pd.Series) -> dict[str, str]:
    distinct = labels.dropna().drop_duplicates().astype(str)
    return dict(zip(distinct, distinct.str.replace(FORMULA_START, "'", regex=True), strict=True))


def read_table(path: Path) -> pd.DataFrame:
    columns = pd.read_csv(path, nrows=0).columns
    labels = list(filter(LABELS.fullmatch, columns))
    table = pd.read_csv(
        path,
        dtype=dict.fromkeys(labels, str),
        keep_default_na=False,  # NA is somebody's initials
        na_values=dict.fromkeys(columns.difference(labels), ("",)),
    )
    return table.assign(**{name: table[name].str.removeprefix("'") for name in labels})


def from_rows(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> pd.DataFrame:
    """A table that starts with the promised columns, even when it has no rows."""
    table = pd.DataFrame(rows)
    return table.reindex(columns=[*columns, *table.columns.difference(columns, sort=False)])
