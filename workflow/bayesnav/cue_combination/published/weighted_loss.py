"""The published fit of weighted squared-error loss to mean conflict responses (Table 3)."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.search import zoom
from bayesnav.core.statistics import (
    MIN_PARTICIPANTS,
    bayes_factor_columns,
    jackknife_line,
    log_evidence,
    ordinary_slope,
    orthogonal_slope,
)
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination import models
from bayesnav.cue_combination.summaries import ROUNDING


def fit_r(mu: Array, b: Array) -> tuple[Array, Array]:
    """The least-squares r within [0, 1], and the log Bayes factor for r = 0 (Eqs. 27, 28, B3).

    The observed means are 0 by construction, so a prediction is its own residual.
    """
    r = np.clip(np.sum(mu * (mu - b), -1) / np.sum((mu - b) ** 2, -1), 0, 1)
    residuals = models.bayes_action(mu, b, r[..., None])
    return r, log_evidence(mu) - log_evidence(residuals, parameters=1)


def fit_loss_variance(
    mu: Array, b: Array, reliability: Callable[[Array], Numbers], scale: float
) -> tuple[float, float]:
    """One c² for everyone, where r = reliability(c²) differs by person; and its log evidence."""

    def variance(share: Array) -> Array:
        """From ∞ to 0 as the share goes from 0 to 1. Real fits reach both ends."""
        with np.errstate(divide="ignore"):
            return scale * (1 / np.asarray(share) - 1)

    def costs(shares: Array) -> Array:
        return -log_evidence(models.bayes_action(mu, b, reliability(variance(shares)[:, None])), 1)

    best = zoom(costs, np.linspace(0, 1, 101), zooms=4)
    return float(variance(best.values)), -best.cost


def why_no_fit(people: pd.DataFrame) -> str:
    """Why a group's rows of cue_weights.csv cannot give r, or "" where they can."""
    if people.weight_optimal.isna().any():
        return "it needs trials with each cue alone"
    if people.weight_empirical.isna().any():
        return "there is no conflict condition"
    if len(people) < MIN_PARTICIPANTS:
        return f"there are fewer than {MIN_PARTICIPANTS} participants"
    if (np.abs(people.weight_optimal - 0.5) < ROUNDING).all():
        return "the cues are equally reliable for everyone, so every r predicts the same"
    return ""


def posterior_and_midpoint(people: pd.DataFrame) -> tuple[Array, Array]:
    columns = people[["weight_optimal", "distance_cue_a", "distance_cue_b"]]
    mu, b = models.posterior_and_midpoint(*columns.to_numpy().T)
    return np.asarray(mu), np.asarray(b)


def _fit_group(people: pd.DataFrame) -> dict[str, Numbers]:
    mu, b = posterior_and_midpoint(people)
    r, log_bf = fit_r(mu, b)
    fit = {"n": len(people), "r": r, **bayes_factor_columns("bf_standard", log_bf)}
    var_a, var_b, var_p = people[["sd_cue_a", "sd_cue_b", "sd_optimal"]].to_numpy().T ** 2
    variants = {
        "common": lambda c2: models.relative_reliability(var_p, c2),  # footnote 7
        "noise_aware": lambda c2: models.noise_aware_reliability(var_a, var_b, c2),  # footnote 8
    }
    for name, reliability in variants.items():
        fit[f"c2_{name}"], evidence = fit_loss_variance(mu, b, reliability, np.median(var_p))
        fit |= bayes_factor_columns(f"bf_{name}_vs_r", evidence - (log_evidence(mu) - log_bf))
    return fit


def fit_weighted_loss(weights: pd.DataFrame) -> pd.DataFrame:
    """One row for each group that can support the fit."""
    groups = weights.groupby("group", sort=False)
    rows = [
        {"group": name} | _fit_group(people) for name, people in groups if not why_no_fit(people)
    ]
    return from_rows(rows, ["group", "n", "r", "bf_standard", "c2_common", "c2_noise_aware"])


def correct_weights(weights: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """The weights of Figs. 8 and 12 to 16."""
    people = weights.merge(fits[["group", "r"]].astype({"group": str}), on="group")
    corrected = models.corrected_weight(
        people.weight_optimal, people.distance_cue_a, people.distance_cue_b, people.r
    )
    columns = ["group", "participant", "weight_optimal", "weight_empirical"]
    return people[columns].assign(weight_corrected=corrected)


def weight_lines(people: pd.DataFrame, weight: str) -> Iterator[dict[str, object]]:
    """Ordinary and orthogonal regressions of a weight on the optimal one (Fig. 5, footnote 5)."""
    for method, slope_from in {"ordinary": ordinary_slope, "orthogonal": orthogonal_slope}.items():
        intercept, slope = jackknife_line(
            people.weight_optimal, people[f"weight_{weight}"], slope_from
        )
        row = {"weight": weight, "method": method, "n": len(people)}
        yield row | intercept.columns("intercept") | slope.columns("slope")


def regress_weights(corrected: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {"group": group} | line
        for group, people in corrected.groupby("group", sort=False)
        if people.weight_optimal.std() > ROUNDING
        for weight in ("empirical", "corrected")
        for line in weight_lines(people, weight)
    ]
    return from_rows(rows, ["group", "weight", "method", "n"])
