"""On the linear scale: response = (1 − weight)·stimulus + weight·prior mean, by least squares."""

import numpy as np
import pandas as pd

from bayesnav.core.arrays import ratio
from bayesnav.core.comparisons import Row
from bayesnav.core.sandwich import robust_regression
from bayesnav.core.slopes import varies
from bayesnav.core.statistics import MIN_PARTICIPANTS, Estimate, mean_estimate
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.sequences import CELL
from bayesnav.magnitude.settings import Magnitude

CLEAR = 3  # standard errors. A weight nearer to 0 says nothing of the prior's mean
COLUMNS = ["prior_weight", "prior_mean"]


def _columns(weight: Estimate, mean: Estimate) -> Row:
    is_clear = weight.value > CLEAR * weight.se
    return weight.columns("prior_weight") | (mean.columns("prior_mean") if is_clear else {})


def condition_priors(trials: pd.DataFrame, dataset: Magnitude) -> pd.DataFrame:
    rows: list[Row] = []
    kept = trials[(trials.excluded == "") & (dataset.scale == "linear")]
    for keys, own in kept.groupby(CELL):
        if varies(own.stimulus, own.response):
            middle = own.stimulus.mean()
            terms = np.c_[np.ones(len(own)), middle - own.stimulus]
            found = robust_regression(terms, (own.response - own.stimulus).to_numpy())
            (error, weight), (error_se, weight_se) = found.value, found.se
            away = ratio(error, weight)
            mean_se = ratio(np.hypot(error_se, away * weight_se), abs(weight))
            row = dict(zip(CELL, keys, strict=True)) | {
                "mean_stimulus": middle,
                "mean_error": error,
            }
            estimates = (weight, weight_se, found.df), (middle + away, mean_se, found.df)
            rows.append(row | _columns(*(Estimate(*own) for own in estimates)))
    return from_rows(rows, [*CELL, *COLUMNS])


def pooled_priors(priors: pd.DataFrame) -> pd.DataFrame:
    """The prior's mean is a ratio of means over people, as one person's weight may be near 0."""
    rows: list[Row] = []
    for (group, condition), own in priors.groupby(["group", "condition"]):
        row = {"group": group, "condition": condition, "n": len(own)}
        if len(own) == 1:
            rows.append(row | own.filter(regex="^prior").iloc[0].to_dict())
        elif len(own) >= MIN_PARTICIPANTS:
            weight = mean_estimate(own.prior_weight)
            pull = own.mean_error + own.prior_weight * own.mean_stimulus
            mean = ratio(pull.mean(), weight.value)
            se = ratio(mean_estimate(pull - mean * own.prior_weight).se, abs(weight.value))
            rows.append(row | _columns(weight, Estimate(mean, se, weight.df)))
    return from_rows(rows, ["group", "condition", *COLUMNS])
