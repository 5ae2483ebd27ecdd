"""From typed cells to numbers: decimal marks, thousands, lists, and codes for no response."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.ingest.settings import Dataset

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", ".", "undefined"}
OTHER_MARK = {".": ",", ",": "."}
LIST = r"[\[(].*[\])]"
CODE = re.compile(r"-?9{2,}(\.9+)?|-?(7{3,}|8{3,}|9{2,}[78])|-(77|88|1|9)")
CONTINUOUS = 20  # distinct values


def _grouped(mark: str, groups: str = "", tail: str = "") -> str:
    """With the defaults, 1,234 or 1.234: a decimal, or a thousand and more?"""
    return rf"[+-]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}}){groups}{tail}"


def _thousands(mark: str) -> str:
    return _grouped(mark, "+", rf"(?:[{OTHER_MARK.get(mark, '.,')}]\d*)?")


EITHER = {mark: re.compile(_grouped(mark)) for mark in OTHER_MARK}
SURE_DECIMAL = {
    mark: re.compile(rf"(?!{_grouped(mark)}$)[+-]?\d*[{mark}]\d+([eE][+-]?\d+)?")
    for mark in OTHER_MARK
}
SURE_THOUSANDS = {
    mark: re.compile(rf"(?!{_grouped(mark)}$){_thousands(mark)}") for mark in OTHER_MARK
}


def _reads_as_thousands(mark: str, columns: list[list[str]]) -> bool:
    """Whether 1.406 stands beside 263, in columns of one unit."""
    marked = [
        {cell for cell in column if mark in cell and EITHER[mark].fullmatch(cell)}
        for column in columns
    ]
    if not any(marked):
        return False
    whole = [
        {cell for cell in column if re.fullmatch(r"-?[1-9]\d*", cell) and not CODE.fullmatch(cell)}
        for column in columns
    ]
    if not any(whole):
        return False
    small, large = (
        np.median([abs(float(cell.replace(",", "."))) for cell in chain(*cells)])
        for cells in (marked, whole)
    )
    return large > 30 * small or any(len(m) >= 10 and w for m, w in zip(marked, whole, strict=True))


class Marks(NamedTuple):
    """What the points and commas of one file mean."""

    thousands: str  # its mark, "none", or "" where nothing settles it
    decimal_comma: bool
    suspect: str  # a mark that looks as if it set off thousands

    @classmethod
    def of(cls, columns: list[list[str]], of_one_unit: list[list[str]], dataset: Dataset) -> Self:
        cells = [cell for cell in chain(*columns) if "," in cell or cell.count(".") > 1]
        sure = (mark for mark in OTHER_MARK if any(map(SURE_THOUSANDS[mark].fullmatch, cells)))
        comma = dataset.decimal_comma or any(map(SURE_DECIMAL[","].fullmatch, cells))
        if thousands := str(dataset.thousands or "") or next(sure, ""):
            return cls(thousands, comma, "")
        suspect = (
            mark
            for mark in OTHER_MARK
            if not any(map(SURE_DECIMAL[mark].fullmatch, chain(*columns) if mark == "." else cells))
            and _reads_as_thousands(mark, of_one_unit)
        )
        return cls("", comma, next(suspect, ""))

    @property
    def are_plain(self) -> bool:
        """Whether every point is a decimal one."""
        return self.thousands != "." and not self.decimal_comma and self.suspect != "."


def element(cell: str, place: str) -> str:
    """Of a list such as `(1.4, 0.0, 0.3)`, counted from 1."""
    items = re.split(r"\s*[,;]\s*|\s+", cell[1:-1].strip()) if re.fullmatch(LIST, cell) else [cell]
    index = len(items) if place == "last" else int(place)
    return items[index - 1] if 0 < index <= len(items) else ""


def parse(text: pd.Series, marks: Marks) -> tuple[pd.Series, pd.Series]:
    """The values of cells that need care, and what is wrong with each, or ""."""
    text = text.str.replace("−", "-").str.replace(
        r"^[\[(]\s*([^,\s]*),?\s*[\])]$", r"\1", regex=True
    )
    problems = {}
    spaced = text.str.fullmatch(_thousands(" '’\u00a0\u202f"))
    text = text.mask(spaced, text.str.replace(r"[\s'’]", "", regex=True))
    if (mark := marks.thousands) in OTHER_MARK:
        text = text.mask(text.str.fullmatch(_thousands(mark)), text.str.replace(mark, ""))
        problem = f'has a "{mark}" that sets off no thousands, as it does elsewhere. Correct it.'
        problems[problem] = text.str.fullmatch(SURE_DECIMAL[mark])
    elif not mark:
        if marks.suspect:
            problem = (
                "stands beside whole numbers, so its mark seems to set off thousands. Set "
                f'`thousands: "{marks.suspect}"`, after a look at the file.'
            )
            problems[problem] = text.str.fullmatch(EITHER[marks.suspect])
        odd = "." if marks.decimal_comma else ","
        problem = (
            f'could be a decimal or thousands. Set `thousands: "{odd}"` if it is over a thousand, '
            "or else `thousands: none`."
        )
        problems[problem] = text.str.fullmatch(EITHER[odd])
    values = pd.to_numeric(text.str.replace(",", "."), errors="coerce").astype(float)
    problem = "is a list. Pick an element, by adding _1, _2 or _last to the column's name."
    problems[problem] = text.str.fullmatch(LIST)
    problem = (
        "is not a finite number. Correct it or, if it means no response, list it under `missing`."
    )
    problems[problem] = ~np.isfinite(values) & ~text.str.lower().isin(MISSING)
    return values, pd.Series(np.select(list(problems.values()), list(problems), ""), text.index)


def likely_codes(values: pd.Series) -> Iterator[float]:
    """Values such as -999 that stand apart from the rest, however many there are."""
    counts = values.value_counts()
    whole = counts.index[np.isclose(counts.index * 100, np.round(counts.index * 100))]
    coded = [value for value in whole if CODE.fullmatch(f"{value:.15g}")]
    rest = counts.drop(coded)
    if rest.empty:
        yield from (value for value in coded if abs(value) > 100)
        return
    continuous, span = len(rest) >= CONTINUOUS, np.ptp(np.quantile(rest.index, [0.05, 0.95]))
    seldom_repeats = continuous and len(rest) > 0.9 * rest.sum()
    for value in coded:
        gap = np.abs(rest.index - value).min()
        far = abs(value) > 10 and gap > max(span, abs(value) / 4) * (3 if 0 < value < 100 else 1)
        lone_negative = value < 0 <= rest.index.min() and continuous and gap > span / 10
        if far or lone_negative or (seldom_repeats and counts[value] > max(2, rest.max())):
            yield value
    if continuous:  # a lab's own code, such as -1000 or 32767
        gaps = np.abs(rest.index - np.median(rest.index))
        yield from rest.index[
            (gaps > 20 * np.ptp(np.quantile(rest.index, [0.1, 0.9]))) & (rest > 2)
        ]
