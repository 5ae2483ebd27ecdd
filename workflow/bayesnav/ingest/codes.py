"""Codes for no value, such as -999, that the config does not declare."""

import re
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

USUAL_CODE = re.compile(
    r"""
    -?9{2,}(\.9+)?                 # 99, -999, 999.9
    | -?(7{3,}|8{3,}|9{2,}[78])    # "refused" and "don't know" in surveys: 777, 888, 998
    | -(1|9|77|88|10{3,})
    | 32767|-32768|65535           # the ends of a 16-bit number
    """,
    re.VERBOSE,
)
CONTINUOUS = 20  # distinct values


def _span(values: pd.Index, tail: float) -> float:
    return np.ptp(np.quantile(values, [tail, 1 - tail]))


def _stands_out(code: float, count: int, rest: pd.Series) -> bool:
    """`rest` counts the other values. Each has one vote, as a code may fill most of a column."""
    if rest.empty:
        return abs(code) > 100
    gap, span = np.abs(rest.index - code).min(), _span(rest.index, 0.05)
    large = abs(code) > 10  # -1 and -9 are ordinary values of many a scale
    if large and gap > max(span, abs(code) / 4):
        return True
    if len(rest) < CONTINUOUS:
        return False
    only_negative = code < 0 <= rest.index.min() and gap > span / 10
    only_repeat = len(rest) > 0.9 * rest.sum() and count > max(2, rest.max())
    spike = large and count > 5 + 3 * rest.max()
    return only_negative or only_repeat or spike


def _apart(values: pd.Series) -> list[float]:
    """The values that stand apart from the rest of their column, however many there are."""
    counts = values.value_counts()
    short = counts.index[counts.index == counts.index.round(3)]  # spares the search most values
    usual = [value for value in short if USUAL_CODE.fullmatch(f"{value:.15g}")]
    rest = counts.drop(usual)
    found = [code for code in usual if _stands_out(code, counts[code], rest)]
    if len(rest) >= CONTINUOUS:  # a lab's own code recurs, and is very far off
        far = np.abs(rest.index - np.median(rest.index)) > 20 * _span(rest.index, 0.1)
        found += rest.index[far & (rest > 2)].tolist()
    return sorted(found)


def _is_real_stimulus(value: float, stimuli: pd.Series, responses: pd.Series) -> bool:
    """A stimulus of 999 is real if the responses to it lie about it."""
    given = responses[stimuli == value].dropna()
    near = given[(given / value).between(0.5, 2)]
    # A code may fill a whole row, which looks like an exact answer where no others are exact.
    others_exact = (responses == stimuli)[stimuli != value].mean() > 0.9
    return len(near) > len(given) / 2 and ((near != value).any() or others_exact)


def likely_codes(
    values: pd.Series, are_responses: bool, partners: Callable[[], Iterable[pd.Series]]
) -> list[float]:
    """`partners` gives the stimuli of these responses, or the responses to these stimuli."""

    def is_real(code: float, partner: pd.Series) -> bool:
        if not are_responses:
            return _is_real_stimulus(code, values, partner)
        exactly_right = (partner[values == code] == code).mean() > 0.5
        return exactly_right and _is_real_stimulus(code, partner, values)

    found = _apart(values)
    columns = partners() if found else []
    return [code for code in found if not any(is_real(code, column) for column in columns)]
