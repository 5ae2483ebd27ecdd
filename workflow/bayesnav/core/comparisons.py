"""Classical tests across participants, as rows of a table."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtr

from bayesnav.core.arrays import Array
from bayesnav.core.statistics import MIN_PARTICIPANTS, Estimate, mean_estimate
from bayesnav.core.tables import from_rows

Row = dict[str, Any]
TEST_COLUMNS = [
    "group",
    "family",
    "test",
    "n",
    "estimate",
    "estimate_low",
    "estimate_high",
    "p_holm",
    "id",
]


def _row(family: str, test: str, id: str, n: int, estimate: Estimate, one_sided: bool) -> Row:
    """`family` and `test` are for readers. Code finds a row by its `id`."""
    id = id or "/".join(re.sub(r"\W+", "_", text).lower() for text in (family, test))
    p = stdtr(estimate.df, -estimate.t) if one_sided else estimate.p_value
    statistics = {
        "t": float(estimate.t),
        "df": estimate.df,
        "sides": 2 - one_sided,
        "p_value": float(p),
    }
    names = {"family": family, "test": test, "id": id, "n": n}
    return names | estimate.columns("estimate") | statistics


def mean_test(
    family: str, test: str, values: pd.Series, one_sided: bool = False, id: str = ""
) -> Iterator[Row]:
    """A t-test of values or paired differences against 0. One-sided tests expect more than 0."""
    if len(values := values.dropna()) >= MIN_PARTICIPANTS:
        row = _row(family, test, id, len(values), mean_estimate(values), one_sided)
        yield row | {"effect_size": row["t"] / np.sqrt(len(values))}


def welch_test(
    family: str, test: str, first: pd.Series, second: pd.Series, id: str = ""
) -> Iterator[Row]:
    first, second = first.dropna(), second.dropna()
    if min(len(first), len(second)) >= MIN_PARTICIPANTS:
        difference = mean_estimate(first).less(mean_estimate(second))
        yield _row(family, test, id, len(first) + len(second), difference, one_sided=False)


def correlation_test(
    family: str, test: str, x: pd.Series, y: pd.Series, id: str = ""
) -> Iterator[Row]:
    """Pearson's r, with Fisher's interval."""
    both = np.isfinite(x) & np.isfinite(y)
    if (n := both.sum()) > MIN_PARTICIPANTS and min(x[both].std(), y[both].std()) > 1e-12:
        r = np.clip(x[both].corr(y[both]), -1 + 1e-12, 1 - 1e-12)
        low, high = np.tanh(Estimate(np.arctanh(r), (n - 3) ** -0.5, np.inf).interval)
        row = _row(family, test, id, n, Estimate(r, np.sqrt((1 - r**2) / (n - 2)), n - 2), False)
        yield row | {"estimate_low": low, "estimate_high": high}


def holm(p_values: Array) -> Array:
    """Holm's step-down adjustment. An empty test stays empty, and is not counted.

    >>> holm([0.04, 0.01, np.nan, 0.03]).round(2).tolist()
    [0.06, 0.03, nan, 0.06]
    """
    p = np.asarray(p_values, float)
    order = np.argsort(p)[: np.isfinite(p).sum()]  # NaN sorts last
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)


def with_holm(
    table: pd.DataFrame, within: Iterable[str] = ("group",), column: str = "p_value"
) -> pd.DataFrame:
    """The table with `p_holm`: its p-values, adjusted among the rows that agree on `within`."""
    adjusted = table.groupby(list(within))[column].transform(holm) if len(table) else np.nan
    return table.assign(p_holm=adjusted)


def table_of_tests(by_group: Mapping[str, Iterable[Row]]) -> pd.DataFrame:
    """All tests, with p-values adjusted within each group's families."""
    table = from_rows(
        [{"group": g} | row for g, rows in by_group.items() for row in rows], TEST_COLUMNS
    )
    return with_holm(table, ["group", "family"])


def rows_under(tests: pd.DataFrame, prefix: str) -> pd.DataFrame:
    """The tests whose id starts with `prefix/`, indexed by the rest of it."""
    own = tests[tests.id.astype(str).str.startswith(f"{prefix}/")]
    return own.set_axis([id.removeprefix(f"{prefix}/") for id in own.id])
