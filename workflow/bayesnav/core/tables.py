"""Result tables on disk. Labels come back as they went in, and stay text in a spreadsheet."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from bayesnav.core.declarations import Table

# A spreadsheet would run these as formulas. A leading apostrophe stops it.
FORMULA_START = r"^(?=['=@\t\r]|[+-](?![\d.]*$))"
UNDECLARED = Table("", "", "", {}, by_model=".*")  # its only labels are those of every table


def _labels(columns: Iterable[str], declared: Table) -> list[str]:
    return [name for name in columns if declared[name].type is str]


def checked(table: pd.DataFrame, declared: Table) -> pd.DataFrame:
    """The table, if each of its columns is declared and holds what it is declared to."""
    labels = _labels(table, declared)
    for name, column in table[[name for name in table if declared.find(name)]].items():
        holds_text = pd.api.types.infer_dtype(column.dropna()) in ("string", "mixed-integer")
        if holds_text != (name in labels) and column.notna().any():
            raise TypeError(
                f"{declared.name}.{name} is declared as {declared[name].type.__name__}."
            )
    return table.assign(
        **{name: table[name].astype(object).fillna("").astype(str) for name in labels}
    )


def write_table(table: pd.DataFrame, path: Path) -> None:
    labels = [name for name in table if table[name].dtype == "str"]
    quoted = {name: table[name].map(_quoted(table[name])) for name in labels}
    table.assign(**quoted).to_csv(path, index=False, lineterminator="\n")


def _quoted(labels: pd.Series) -> dict[str, str]:
    distinct = labels.dropna().drop_duplicates()
    return dict(zip(distinct, distinct.str.replace(FORMULA_START, "'", regex=True), strict=True))


def read_table(path: Path, declared: Table = UNDECLARED) -> pd.DataFrame:
    """Without a lab's own columns, which no analysis needs."""
    columns = pd.read_csv(path, nrows=0).columns
    columns = columns[[declared[name].type is not object for name in columns]]
    labels = _labels(columns, declared)
    table = pd.read_csv(
        path,
        usecols=list(columns),
        dtype=dict.fromkeys(labels, str),
        keep_default_na=False,  # NA is somebody's initials
        na_values=dict.fromkeys(columns.difference(labels), ("",)),
    )
    return table.assign(**{name: table[name].str.removeprefix("'") for name in labels})


def from_rows(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> pd.DataFrame:
    """A table that starts with the promised columns, even when it has no rows."""
    table = pd.DataFrame(rows)
    return table.reindex(columns=[*columns, *table.columns.difference(columns, sort=False)])
