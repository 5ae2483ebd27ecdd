"""What each model predicts for variability in conflict trials (Appendix D, Fig. 9, Table 4)."""

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.fusion import fused_variance
from bayesnav.core.statistics import (
    bayes_factor_columns,
    log_evidence,
    log_jzs_bayes_factor,
    mean_estimate,
    model_probabilities,
)
from bayesnav.core.tables import from_rows
from bayesnav.cue_combination import models
from bayesnav.cue_combination.published.weighted_loss import posterior_and_midpoint

RIVALS = ("standard", "mixture", "constant_mean", "noise_aware")


def predict_variability(weights: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """Each participant's predicted SDs. Nothing is fitted: r and c² come from the means."""
    people = weights.merge(fits[["group", "r", "c2_noise_aware"]], on="group")
    var_a, var_b, r = people.sd_cue_a**2, people.sd_cue_b**2, people.r
    r_aware = models.noise_aware_reliability(var_a, var_b, people.c2_noise_aware)
    variances = {
        "standard": fused_variance(var_a, var_b),
        "resampling": models.resampling_variance(var_a, var_b, r),
        "no_resampling": models.no_resampling_variance(var_a, var_b, r),
        "mixture": models.mixture_variance(var_a, var_b, r, *posterior_and_midpoint(people)),
        "constant_mean": models.constant_mean_variance(var_a, var_b, r),
        # With its r defined on the weight's whole variance, Eq. D5 reduces to the same form.
        "noise_aware": models.constant_mean_variance(var_a, var_b, r_aware),
    }
    return people[["group", "participant"]].assign(
        sd_observed=people.sd_conflict,
        **{f"sd_{model}": variance**0.5 for model, variance in variances.items()},
        r_noise_aware=r_aware,
    )


def evidence(people: pd.DataFrame, model: str) -> Array:
    """Eq. B1 on the errors of a model's predicted SDs."""
    return log_evidence(people.sd_observed - people[f"sd_{model}"])


def average_models(predictions: pd.DataFrame) -> pd.DataFrame:
    """Add the Bayes average of R+ and R-: probabilities come from SDs, and weight variances."""
    probabilities = {
        group: model_probabilities(
            evidence(people, "resampling"), evidence(people, "no_resampling")
        )[0]
        for group, people in predictions.groupby("group")
    }
    p = predictions.group.map(probabilities).astype(float)
    variance = p * predictions.sd_resampling**2 + (1 - p) * predictions.sd_no_resampling**2
    return predictions.assign(p_resampling=p, sd_average=variance**0.5)


def against_average(people: pd.DataFrame) -> dict[str, Numbers]:
    """The Bayes factor of each rival against the Bayes average."""
    columns: dict[str, Numbers] = {}
    for rival in RIVALS:
        log_bf = evidence(people, rival) - evidence(people, "average")
        columns |= bayes_factor_columns(f"bf_{rival}_vs_average", log_bf)
    return columns


def compare_models(averaged: pd.DataFrame) -> pd.DataFrame:
    """Table 4, with the mean SDs and standard errors of Fig. 9."""
    rows = []
    for group, people in averaged.groupby("group", sort=False):
        gap, n = mean_estimate(people.sd_observed - people.sd_average), len(people)
        row = {"group": group, "n": n, "p_resampling": people.p_resampling.iloc[0]}
        row |= bayes_factor_columns("bf_data_vs_average", log_jzs_bayes_factor(gap.t, n))
        row |= against_average(people)
        for column, sds in people.filter(regex="^sd_").items():
            row |= {column: sds.mean(), f"{column}_se": sds.std() / np.sqrt(n)}
        rows.append(row)
    return from_rows(
        rows, ["group", "n", "p_resampling", "bf_data_vs_average", "bf_standard_vs_average"]
    )
