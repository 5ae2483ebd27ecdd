"""Classical tests across participants, as rows of a table."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import fdtrc, stdtr

from bayesnav.core.arrays import Array, ratio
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
ANOVA_COLUMNS = [
    "group",
    "measure",
    "effect",
    "n",
    "f",
    "df_effect",
    "df_error",
    "epsilon",
    "p_value",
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
        yield _row(family, test, id, len(values), mean_estimate(values), one_sided)


def welch_test(
    family: str, test: str, first: pd.Series, second: pd.Series, id: str = ""
) -> Iterator[Row]:
    first, second = first.dropna(), second.dropna()
    if min(len(first), len(second)) >= MIN_PARTICIPANTS:
        a, b = mean_estimate(first), mean_estimate(second)
        variance = a.se**2 + b.se**2
        df = float(ratio(variance**2, a.se**4 / a.df + b.se**4 / b.df))
        difference = Estimate(a.value - b.value, np.sqrt(variance), df)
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


def anova(values: Array, within: list[str], between: pd.Series | None = None) -> Iterator[Row]:
    """A repeated-measures ANOVA of participant × level × level …, with type III sums of squares.

    `between` is a named factor of two levels. p-values carry the Greenhouse-Geisser correction.
    """
    n, levels = len(values), values.shape[1:]
    factors = {"": np.ones(n)}
    if between is not None:
        factors[str(between.name)] = np.where(between == between.iloc[0], 1.0, -1.0)
    design = np.column_stack(list(factors.values()))
    precision, df = np.linalg.inv(design.T @ design), n - len(factors)
    # Orthonormal columns: first the mean over a factor's levels, then the contrasts among them.
    bases = [np.linalg.svd(np.ones((k, 1)))[0] for k in levels]
    for involved in product([False, True], repeat=len(within)):
        contrasts = np.ones((1, 1))
        for basis, is_involved in zip(bases, involved, strict=True):
            contrasts = np.kron(contrasts, basis[:, 1:] if is_involved else basis[:, :1])
        scores, k = values.reshape(n, -1) @ contrasts, contrasts.shape[1]
        effects = precision @ design.T @ scores
        error = (scores - design @ effects).T @ (scores - design @ effects)
        for index, factor in enumerate(factors):
            names = [
                name for name, is_involved in zip(within, involved, strict=True) if is_involved
            ]
            if (names or factor) and k and np.trace(error) > 0:
                f = np.sum(effects[index] ** 2) / precision[index, index] / (np.trace(error) / df)
                epsilon = np.trace(error) ** 2 / (k * np.sum(error**2))
                yield {
                    "effect": " × ".join(filter(None, [factor, *names])),
                    "id": "-".join(filter(None, [factor, *names])),
                    "n": n,
                    "f": f,
                    "df_effect": k,
                    "df_error": k * df,
                    "epsilon": epsilon,
                    "p_value": fdtrc(epsilon * k, epsilon * k * df, f),
                }
