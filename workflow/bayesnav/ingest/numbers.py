"""From typed cells to numbers: decimal marks, thousands and lists.

`1.406` may be a decimal or over a thousand. The rest of its file, or `thousands`, settles which.
"""

import re
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.ingest.codes import USUAL_CODE
from bayesnav.ingest.settings import Dataset

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", ".", "undefined"}
MARKS = ".,"
LIST = r"[\[(].*[\])]"
BRACKETED = r"\(\s*[\d.,]*\d\s*\)"  # as a spreadsheet may show a negative number
LIST_OF_ONE = rf"^(?!{BRACKETED}$)[\[(]\s*([^,\s]*),?\s*[\])]$"
Columns = list[list[str]]


def _either(mark: str) -> str:
    """1,234: a decimal, or over a thousand."""
    return rf"[+-]?[1-9]\d{{0,2}}[{mark}]\d{{3}}"


def _grouped(mark: str) -> str:
    """1,234 and 1,234,567.8: all that can be read with `mark` setting off thousands."""
    return rf"{_either(mark)}(?:[{mark}]\d{{3}})*(?:[{MARKS.replace(mark, '')}]\d*)?"


def _surely_thousands(mark: str) -> str:
    return rf"(?!{_either(mark)}$){_grouped(mark)}"


def _surely_decimal(mark: str) -> str:
    """0,234 and 1,23."""
    return rf"(?!{_either(mark)}$)[+-]?\d*[{mark}]\d+(?:[eE][+-]?\d+)?"


def _any_is(pattern: str, mark: str, columns: Columns) -> bool:
    matches = re.compile(pattern).fullmatch
    return any(matches(cell) for cell in chain(*columns) if mark in cell)


def _beside_whole_numbers(mark: str, columns: Columns) -> bool:
    """Whether 1.406 stands beside 263, in columns of one unit."""
    either, digits = re.compile(_either(mark)), re.compile(r"-?[1-9]\d*")
    distinct = [set(column) for column in columns]
    marked = [set(filter(either.fullmatch, cells)) for cells in distinct]
    whole = [
        {cell for cell in filter(digits.fullmatch, cells) if not USUAL_CODE.fullmatch(cell)}
        for cells in distinct
    ]
    if not (any(marked) and any(whole)):
        return False
    as_decimals, others = (
        np.median([abs(float(cell.replace(",", "."))) for cell in chain(*cells)])
        for cells in (marked, whole)
    )
    # Had they been decimals, one of ten in a column that drops zeros would have been shorter.
    in_one_column = any(len(m) >= 10 and w for m, w in zip(marked, whole, strict=True))
    return others > 30 * as_decimals or in_one_column


class Marks(NamedTuple):
    """What the points and commas of one file mean."""

    thousands: str  # its mark, "none", or "" where nothing settles it
    decimals: str  # the marks that are surely decimal somewhere in the file
    suspect: str  # a mark that looks as if it set off thousands

    @classmethod
    def of(cls, columns: Columns, of_one_unit: Columns, dataset: Dataset) -> Self:
        decimals = "".join(m for m in MARKS if _any_is(_surely_decimal(m), m, columns))
        decimals += "," * dataset.decimal_comma
        unusual = [[cell for cell in chain(*columns) if "," in cell or cell.count(".") > 1]]
        sure = (mark for mark in MARKS if _any_is(_surely_thousands(mark), mark, unusual))
        if thousands := str(dataset.thousands or "") or next(sure, ""):
            return cls(thousands, decimals, "")
        suspects = (m for m in MARKS if m not in decimals and _beside_whole_numbers(m, of_one_unit))
        return cls("", decimals, next(suspects, ""))

    def beside(self, others: set[Self]) -> Self:
        """A file may hold only values over a thousand, while another shows what its mark means."""
        shown = {other.thousands for other in others} & set(MARKS) - set(self.decimals)
        return self._replace(suspect=min(shown)) if shown and not self.thousands else self

    @property
    def are_plain(self) -> bool:
        """Whether every point is a decimal one."""
        return "." not in (self.thousands, self.suspect) and "," not in self.decimals


def elements(cell: str) -> list[str]:
    """Of a list such as `(1.4, 0.0, 0.3)`, or `(1,4, 0,0, 0,3)` from a German computer."""
    if not re.fullmatch(LIST, cell):
        return [cell]
    inside = cell[1:-1].strip()
    separator = next((mark for mark in (";", ", ", ",") if mark in inside), None)
    return [item.strip() for item in inside.split(separator)]


def element(cell: str, place: str) -> str:
    """`place` counts from 1, or is `last`."""
    items = elements(cell)
    index = len(items) if place == "last" else int(place)
    return items[index - 1] if 0 < index <= len(items) else ""


def _doubts(marks: Marks) -> dict[str, str]:
    """The forms that these marks leave unreadable, each with what to tell the user."""
    if (mark := marks.thousands) == "none":
        return {}
    if mark:
        problem = f'has a "{mark}" that sets off no thousands, as it does elsewhere. Correct it.'
        return {_surely_decimal(mark): problem}
    doubtful = marks.suspect + ("." if "," in marks.decimals else ",")
    return {
        _either(mark): f'could be a decimal or thousands. Set `thousands: "{mark}"` if it is over '
        "a thousand, or else `thousands: none`."
        for mark in doubtful
    }


def parse(text: pd.Series, marks: Marks) -> tuple[pd.Series, pd.Series]:
    """The values of cells that need care, and what is wrong with each, or ""."""
    text = text.str.replace("−", "-").str.replace(LIST_OF_ONE, r"\1", regex=True)
    problems = {problem: text.str.fullmatch(form) for form, problem in _doubts(marks).items()}
    for mark in (" '’\u00a0\u202f", *set(MARKS) & {marks.thousands}):
        grouped = text.str.fullmatch(_grouped(mark))
        text = text.mask(grouped, text[grouped].str.replace(f"[{mark}]", "", regex=True))
    values = pd.to_numeric(text.str.replace(",", "."), errors="coerce").astype(float)
    problem = "could be negative, or a list. Write a minus, or add _1 to the column's name."
    problems[problem] = text.str.fullmatch(BRACKETED)
    problem = "is a list. Pick an element, by adding _1, _2 or _last to the column's name."
    problems[problem] = text.str.fullmatch(LIST)
    problem = (
        "is not a finite number. Correct it or, if it means no response, list it under `missing`."
    )
    problems[problem] = ~np.isfinite(values) & ~text.str.lower().isin(MISSING)
    return values, pd.Series(np.select(list(problems.values()), list(problems), ""), text.index)
