"""The difference between each two levels of a factor. People are on the last axis."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.comparison.samples import Sample, mean_of_present, person_means
from bayesnav.core.arrays import Array
from bayesnav.core.comparisons import Row, with_holm
from bayesnav.core.statistics import (
    ALPHA,
    FEWEST_IN_A_CONDITION,
    MIN_PARTICIPANTS,
    SAME_TRIALS,
    TOO_FEW_INDIVIDUALS,
    Estimate,
    bayes_factor_columns,
    log_jzs_bayes_factor,
    of_whole_groups,
)
from bayesnav.core.tables import from_rows

PRIOR_SCALE = 2**-0.5  # of the Cauchy prior on the effect size, as in JASP and BayesFactor
MOST_FLAGGED = 0.1  # with more, those who are left are no fair sample
TOO_FEW = "there are too few people"
NO_VARIANCE = "the values do not vary"
AT_BOUNDS = "over a tenth of the fits give no estimate"
CONFOUNDED = "it cannot be told apart from another factor"
OTHER_READING = "with a shortfall read the other way, as the difference hangs on that"
COLUMNS = (
    "factor first second condition measure difference difference_low difference_high p_value "
    "p_holm effect_size bf note"
)


def _estimate(difference: Array, test: Any) -> Estimate:
    low, high = test.confidence_interval()
    return Estimate.from_interval(difference, high - low, test.df)


def paired(first: Array, second: Array) -> Estimate:
    from scipy.stats import ttest_rel  # slow to import, and one group has no use for it

    return _estimate(np.mean(first - second, -1), ttest_rel(first, second, axis=-1))


def welch(first: Array, second: Array) -> Estimate:
    from scipy.stats import ttest_ind

    test = ttest_ind(first, second, axis=-1, equal_var=False)
    return _estimate(first.mean(-1) - second.mean(-1), test)


def adjusted_slope(y: Array, x: Array, factors: pd.DataFrame) -> Estimate | None:
    """Of y on x, with a mean for each cell of the factors. HC3 allows for unequal variances."""
    from statsmodels.regression.linear_model import OLS

    cell = factors.groupby(list(factors), observed=True).ngroup() if factors.shape[1] else 0 * x
    cell = pd.Series(np.asarray(cell))
    used = cell.duplicated(keep=False).to_numpy()  # alone in a cell, somebody says nothing
    design = np.column_stack([x[used], pd.get_dummies(cell[used]).to_numpy(float)])
    if len(design) < design.shape[1] + 2 or np.linalg.matrix_rank(design) < design.shape[1]:
        return None
    with np.errstate(divide="ignore", invalid="ignore"):
        fit = OLS(y[used], design).fit(cov_type="HC3")
        return Estimate(fit.params[0], fit.bse[0], fit.df_resid)


def tested(name: str, estimate: Estimate) -> Row:
    return estimate.columns(name) | {
        "t": estimate.t,
        "df": estimate.df,
        "p_value": estimate.p_value,
    }


def _described(test: str, first: Array, second: Array) -> Row:
    row = {"test": test, "n_first": len(first), "n_second": len(second)}
    if min(len(first), len(second)) < MIN_PARTICIPANTS:
        return row | {"note": TOO_FEW}
    return row | {"mean_first": first.mean(), "mean_second": second.mean()}


def _evidence(estimate: Estimate, effect_size: float, n: float) -> Row:
    log_bf = -log_jzs_bayes_factor(estimate.t, n, PRIOR_SCALE, float(estimate.df))
    row = tested("difference", estimate) | {"effect_size": effect_size}
    return row | bayes_factor_columns("bf", log_bf)


def _is_constant(values: Array, beside: Array) -> bool:
    return np.ptp(values) <= 1e-12 * np.abs(beside).max()


def _within(first: Sample, second: Sample) -> Row:
    """Everybody who has both levels in some cell takes part."""
    both = np.isfinite(first.values + second.values)
    a, b = (mean_of_present(np.where(both, own.values, np.nan)) for own in (first, second))
    a, b = a[np.isfinite(a)], b[np.isfinite(b)]
    if "note" in (row := _described("paired t", a, b)):
        return row
    if _is_constant(a - b, a):
        same = np.allclose(a, b, 1e-12, 0) and not _is_constant(a, a)
        return row | {"note": SAME_TRIALS if same else NO_VARIANCE}
    estimate = paired(a, b)
    return row | _evidence(estimate, estimate.t / np.sqrt(len(a)), len(a))


def _between(first: Sample, second: Sample) -> Row:
    shared = np.isfinite(first.values).any(0) & np.isfinite(second.values).any(0)
    means = person_means(np.where(shared, np.concatenate([first.values, second.values]), np.nan))
    is_first, seen = np.arange(len(means)) < len(first.values), np.isfinite(means)
    a, b = means[is_first & seen], means[~is_first & seen]
    others = pd.concat([first.between, second.between])[seen]
    if "note" in (row := _described("HC3 t" if others.shape[1] else "Welch's t", a, b)):
        return row
    if _is_constant(a, a) and _is_constant(b, b):
        return row | {"note": NO_VARIANCE}
    estimate = (
        adjusted_slope(means[seen], 1.0 * is_first[seen], others)
        if others.shape[1]
        else welch(a, b)
    )
    if not estimate or not np.isfinite(estimate.se):
        return row | {"note": CONFOUNDED}
    df = len(a) + len(b) - 2
    sd = np.sqrt((len(a) * a.var() + len(b) * b.var()) / df)
    hedges_g = estimate.value / sd * (1 - 3 / (4 * df - 1))
    return row | _evidence(estimate, hedges_g, len(a) * len(b) / (df + 2))


def _whole_groups(first: Sample, second: Sample) -> Row:
    """Each group has one estimate, whose error comes from its individuals' trials."""
    sides = []
    for own in (first, second):
        seen = np.isfinite(own.values + own.errors)
        if not seen.any():
            return {"note": "a group that is fitted as one gives this no standard error"}
        sides.append(of_whole_groups(own.values[seen], own.errors[seen], own.individuals[seen]))
    a, b = sides
    row = {"test": "Welch's t, of whole groups", "n_first": a.df + 1, "n_second": b.df + 1}
    if min(a.df, b.df) + 1 < FEWEST_IN_A_CONDITION:
        return row | {"note": TOO_FEW_INDIVIDUALS}
    if a.value == b.value:
        return row | {"note": SAME_TRIALS}
    return row | {"mean_first": a.value, "mean_second": b.value} | tested("difference", a.less(b))


def _on_both_readings(test: Callable[[Sample, Sample], Row], first: Sample, second: Sample) -> Row:
    """If a difference hangs on how a shortfall is read, the other reading counts."""
    if (row := test(first, second)).get("p_value", 1) < ALPHA:
        other = test(*(replace(own, values=own.otherwise) for own in (first, second)))
        if other.get("p_value", 0) >= ALPHA:
            return other | {"note": OTHER_READING}
    return row


def has_too_many_flags(*samples: Sample) -> bool:
    flags = (own.flagged[np.isfinite(own.flagged)] for own in samples)
    return any(own.sum() > MOST_FLAGGED * own.size for own in flags)


def _pairs(sample: Sample, factor: str) -> Iterator[Row]:
    sides = {level: sample.at({factor: level}) for level in sample.levels[factor]}
    present = [level for level, side in sides.items() if np.isfinite(side.flagged).any()]
    for first, second in combinations(present, 2):
        a, b = sides[first], sides[second]
        if has_too_many_flags(a, b):
            row: Row = {"note": AT_BOUNDS}
        elif sample.has_whole_groups:
            row = _whole_groups(a, b)
        else:
            row = _on_both_readings(_within if factor in sample.within else _between, a, b)
        yield {"factor": factor, "first": first, "second": second} | sample.keys | row


def _table(rows: Iterable[Row], *more: str) -> pd.DataFrame:
    return with_holm(from_rows(rows, [*COLUMNS.split(), *more]), ["factor"])


def contrasts(samples: Iterable[Sample]) -> pd.DataFrame:
    """Holm's correction is over all of a factor's rows."""
    return _table(row for own in samples for factor in own.levels for row in _pairs(own, factor))


def simple_contrasts(samples: Iterable[Sample]) -> pd.DataFrame:
    rows = []
    for sample in samples:
        for factor in sample.levels if len(sample.levels) > 1 else []:
            others = {name: own for name, own in sample.levels.items() if name != factor}
            for levels in product(*others.values()):
                at = dict(zip(others, levels, strict=True))
                place = ", ".join(f"{name} {level}" for name, level in at.items())
                rows += [row | {"at": place} for row in _pairs(sample.at(at), factor)]
    return _table(rows, "at")
