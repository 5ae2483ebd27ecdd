"""Magnitudes, as the shared likelihood takes them."""

from functools import partial

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.magnitude.likelihood import Account, Axis, Person
from bayesnav.magnitude.models import MODELS, Model
from bayesnav.magnitude.sequences import people_of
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
