"""Magnitudes, as the shared likelihood takes them."""

from functools import partial

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array, ratio
from bayesnav.core.comparisons import Row
from bayesnav.core.sandwich import robust_regression
from bayesnav.core.slopes import varies
from bayesnav.core.statistics import Estimate
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.likelihood import Account, Axis, Person
from bayesnav.magnitude.models import MODELS, Model
from bayesnav.magnitude.sequences import CELL, people_of
from bayesnav.magnitude.settings import Magnitude

# The ranges from which simulated people draw each model's parameters.
TYPICAL = {
    "two_stage": [(0.3, 0.7)],
    "fixed_prior": [(0.5, 0.85)],
    "no_prior": [],
    "two_state": [(0.3, 0.7), (0.15, 0.5)],
}


def _intend(model: Model, z: Array, *gains: float) -> Array:
    return model.equation(z, *gains)[None]


def accounts() -> dict[str, Account]:
    return {
        name: Account(
            partial(_intend, model), [(0, 1)] * model.gains, model.named, model.special_cases
        )
        for name, model in MODELS.items()
    }


def people(trials: pd.DataFrame, dataset: Magnitude) -> dict[tuple[str, str], Person]:
    """A size of 0 has no logarithm. No model is scored on such a trial."""
    values = trials[["stimulus", "response"]]
    z, response = (
        (values if dataset.scale == "linear" else np.log(values.where(values > 0)))
        .to_numpy()
        .T.copy()
    )
    is_one = not dataset.fusion if dataset.shared_observer is None else dataset.shared_observer
    return people_of(trials, z.__getitem__, response[None] + 0 * z, [Axis("")], is_one)


def condition_priors(trials: pd.DataFrame, dataset: Magnitude) -> pd.DataFrame:
    """On the linear scale: response = (1 − weight)·stimulus + weight·prior mean, by least squares.

    A weight near 0 says nothing of the prior's mean, which then has no estimate.
    """
    rows: list[Row] = []
    for keys, own in (
        trials[trials.excluded == ""].groupby(CELL) if dataset.scale == "linear" else []
    ):
        if varies(own.stimulus, own.response):
            middle = own.stimulus.mean()
            terms = np.c_[np.ones(len(own)), middle - own.stimulus]
            found = robust_regression(terms, (own.response - own.stimulus).to_numpy())
            (offset, weight), (offset_se, weight_se) = found.value, found.se
            mean = Estimate(
                middle + ratio(offset, weight),
                ratio(np.hypot(offset_se, ratio(offset, weight) * weight_se), abs(weight)),
                found.df,
            )
            row = dict(zip(CELL, keys, strict=True)) | {"mean_stimulus": middle}
            row |= Estimate(weight, weight_se, found.df).columns("prior_weight")
            rows.append(row | (mean.columns("prior_mean") if weight > 3 * weight_se else {}))
    return from_rows(rows, [*CELL, "prior_weight", "prior_mean"])
