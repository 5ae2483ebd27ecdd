"""Means, interactions among the factors, and slopes on covariates."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from bayesnav.comparison.contrasts import (
    AT_BOUNDS,
    MOST_FLAGGED,
    adjusted_slope,
    has_too_many_flags,
    tested,
)
from bayesnav.comparison.samples import Sample, person_means
from bayesnav.core.anova import anova
from bayesnav.core.comparisons import with_holm
from bayesnav.core.statistics import MIN_PARTICIPANTS, Estimate
from bayesnav.core.tables import from_rows

FEWEST_FOR_A_SLOPE = 8  # HC3 errors are too small with fewer


def descriptives(estimates: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    """No mean where many fits end at a bound, as the others are no fair sample."""
    cells = estimates.merge(people).groupby(["measure", "condition", "group"], sort=False)
    table = cells.value.agg(n="count", mean="mean", sd="std", fits="size").astype(float)
    table.loc[table.n < (1 - MOST_FLAGGED) * table.fits, ["mean", "sd"]] = np.nan
    whole = cells.individuals.max() > 1  # fitted as one
    table["n"] = table.n.mask(whole, cells.fewest.min())
    mean = Estimate(
        table["mean"], cells.se.mean().where(whole, table.sd / table.n**0.5), table.n - 1
    )
    return table.assign(**mean.columns("mean")).drop(columns="fits").reset_index()


def anovas(samples: Iterable[Sample]) -> pd.DataFrame:
    """Two levels of one factor need none: it would repeat their contrast."""
    rows = []
    for sample in samples:
        complete = np.isfinite(sample.values.reshape(len(sample.values), -1)).all(1)
        cells = np.prod([len(own) for own in sample.levels.values()])
        is_unfit = sample.has_whole_groups or has_too_many_flags(sample)
        if cells > 2 and complete.sum() >= MIN_PARTICIPANTS and not is_unfit:
            effects = anova(sample.values[complete], list(sample.within), sample.between[complete])
            rows += [sample.keys | row | {"incomplete": np.sum(~complete)} for row in effects]
    table = from_rows(rows, ["condition", "measure", "effect", "n", "f", "p_value", "p_robust"])
    cautious = table[["p_value", "p_robust"]].max(axis=1)
    return with_holm(table.assign(cautious=cautious), ["effect"], "cautious").drop(
        columns="cautious"
    )


def covariate_slopes(samples: Iterable[Sample], covariates: pd.DataFrame) -> pd.DataFrame:
    """One covariate at a time, on each person's mean over their cells."""
    rows = []
    by_person = covariates.pivot(index="person", columns="covariate", values="value")
    for sample in samples:
        y = person_means(sample.values)
        for name, values in by_person.reindex(sample.between.index).items():
            x = values.to_numpy(float)
            seen = np.isfinite(x + y)
            row = {"covariate": name, **sample.keys, "n": seen.sum()}
            if sample.has_whole_groups:
                row["note"] = "each group is fitted as one"
            elif seen.sum() < FEWEST_FOR_A_SLOPE:
                row["note"] = f"fewer than {FEWEST_FOR_A_SLOPE} people have both values"
            elif has_too_many_flags(sample):
                row["note"] = AT_BOUNDS
            elif (slope := adjusted_slope(y[seen], x[seen], sample.between[seen])) and slope.se > 0:
                row |= tested("slope", slope) | {
                    "effect_size": slope.t / np.hypot(slope.t, slope.df**0.5)
                }
            else:
                row["note"] = "it does not vary enough within the groups"
            rows.append(row)
    columns = "covariate condition measure n slope slope_low slope_high p_value note"
    return with_holm(from_rows(rows, columns.split()), ["covariate"])
