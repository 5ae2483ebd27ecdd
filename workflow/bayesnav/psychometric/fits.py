"""A curve for each person and condition, with what makes one no estimate, and a test of fit."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import xlogy

from bayesnav.core.arrays import Array, ratio
from bayesnav.psychometric.columns import (
    CURVE,
    FLAT,
    PERSON,
    REVERSED,
    SEPARATED,
    by_stimulus,
    flags,
)
from bayesnav.psychometric.curves import CURVES, chance_of_right
from bayesnav.psychometric.posterior import Counts, posterior

MOST_POINTS, BINS, DRAWS = 25, 10, 999  # more stimuli than that are put in so many bins


def counts_of(levels: pd.DataFrame) -> Counts:
    curves = np.flatnonzero(~levels.duplicated(CURVE))
    people = np.flatnonzero(~levels.iloc[curves].duplicated(PERSON))
    stimulus, count, right = (
        levels[name].to_numpy(float, copy=True) for name in ("stimulus", "count", "response")
    )
    return Counts(stimulus, count, right, np.r_[curves, len(levels)], np.r_[people, len(curves)])


def _summing(counts: Counts) -> Callable[[Array], Array]:
    return lambda values: np.add.reduceat(values, counts.curves[:-1], -1)


def most_likely(counts: Counts, pse: Array, sd: Array, curve: str) -> tuple[Array, Array]:
    """Without lapses a curve is a probit or logistic regression. Fisher scoring, from near by."""
    total, sizes, (rise, density, _) = _summing(counts), np.diff(counts.curves), CURVES[curve]
    x = (counts.stimulus - pse.repeat(sizes)) / sd.repeat(sizes)
    intercept, slope = np.zeros(len(pse)), np.ones(len(pse))
    for _ in range(60):
        z = (intercept.repeat(sizes) + slope.repeat(sizes) * x).clip(-30, 30)
        p, q, steepness = rise(z), rise(-z), density(z)
        pull = (counts.right * q - (counts.count - counts.right) * p) * steepness / (p * q)
        weight = counts.count * steepness * (steepness / (p * q))
        a, b, c, u, v = total(np.array([weight, weight * x, weight * x**2, pull, pull * x]))
        steps = np.nan_to_num(ratio(np.array([c * u - b * v, a * v - b * u]), a * c - b**2))
        steps /= np.abs(steps).max(0).clip(min=0.3) / 0.3
        intercept, slope = intercept + steps[0], slope + steps[1]
    return pse - sd * ratio(intercept, slope), ratio(sd, slope)


def _deviance(right: Array, count: Array, p: Array) -> Array:
    return 2 * (
        xlogy(right, right / (count * p))
        + xlogy(count - right, (count - right) / (count * (1 - p)))
    )


def proportions(levels: pd.DataFrame) -> pd.DataFrame:
    """From each stimulus's `fitted` chance. A staircase's bins hold equally many stimuli."""
    curves = levels.groupby(CURVE, sort=False)
    place, size = curves.cumcount(), curves.stimulus.transform("size")
    weighted = levels.assign(
        bin=place.where(size <= MOST_POINTS, place * BINS // size),
        stimulus=levels.stimulus * levels["count"],
        fitted=levels.fitted * levels["count"],
    ).rename(columns={"response": "observed"})
    means = ["stimulus", "observed", "fitted"]
    table = weighted.groupby([*CURVE, "bin"], sort=False)[["count", *means]].sum()
    table[means] = table[means].div(table["count"], axis=0)
    return table.droplevel("bin").reset_index()


def _test_of_fit(points: pd.DataFrame, rng: np.random.Generator) -> tuple[Array, Array]:
    """The deviance, and how often the fitted curve's own responses exceed it."""
    found, counts = [], points["count"].to_numpy(int)
    fitted = points.fitted.to_numpy().clip(1e-12, 1 - 1e-12)
    rights = np.round(points.observed.to_numpy() * counts)
    for rows in points.groupby(CURVE, sort=False).indices.values():
        count, p, right = counts[rows], fitted[rows], rights[rows]
        own, *drawn = _deviance(
            np.vstack([right, rng.binomial(count, p, (DRAWS, len(p)))]), count, p
        ).sum(1)
        found.append((rows[0], own, (1 + np.sum(np.array(drawn) >= own - 1e-9)) / (1 + DRAWS)))
    _, deviance, p_value = np.transpose(sorted(found))
    return deviance, p_value


def fit_curves(
    trials: pd.DataFrame, lapse: float | None, curve: str, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """psychometric_fits.csv and proportions.csv."""
    levels = by_stimulus(trials[trials.excluded == ""])
    counts, flag = counts_of(levels), flags(levels).to_numpy()
    found, sizes, total = posterior(counts, lapse, curve), np.diff(counts.curves), _summing(counts)
    pse, sd, lapses = found.pse[:, 0], np.exp(found.log_sd[:, 0]), found.lapse[:, 0]
    if lapse == 0:
        pse, sd = np.where(flag == "", most_likely(counts, pse, sd, curve), [pse, sd])
    p = chance_of_right(
        counts.stimulus, pse.repeat(sizes), sd.repeat(sizes), lapses.repeat(sizes), curve
    )
    points = proportions(levels.assign(fitted=p))

    table = levels.iloc[counts.curves[:-1]][CURVE].reset_index(drop=True)
    limits = {
        "pse": found.pse[:, 2:],
        "sd": np.exp(found.log_sd[:, 2:]),
        "lapse": found.lapse[:, 2:],
    }
    limits["threshold"] = CURVES[curve].threshold * limits["sd"]
    values = {"pse": pse, "sd": sd, "threshold": CURVES[curve].threshold * sd, "lapse": lapses}
    for name, value in values.items():
        own = np.where((name == "lapse") | ((name == "pse") & (flag == SEPARATED)), "", flag)
        low, high = np.where(own == REVERSED, np.nan, limits[name].T)
        table[name] = np.where(own == "", value, np.nan)
        # Past these ends the trials say nothing, and only the prior would speak.
        table[f"{name}_low"] = np.where(
            own == SEPARATED, 0, np.where((own == FLAT) & (name == "pse"), -np.inf, low)
        )
        table[f"{name}_high"] = np.where(own == FLAT, np.inf, high)
        table[f"{name}_flag"] = own
    table["pse_se"] = np.where(table.pse.notna(), np.sqrt(found.pse[:, 1]), np.nan)
    table["log_sd"] = np.where(flag == REVERSED, np.nan, np.log(sd))
    table["log_sd_se"] = np.sqrt(found.log_sd[:, 1])
    table["trials"] = total(counts.count)
    table["log_likelihood"] = total(
        xlogy(counts.right, p) + xlogy(counts.count - counts.right, 1 - p)
    )
    table["deviance"], table["p_fit"] = _test_of_fit(points, rng)
    return table, points
