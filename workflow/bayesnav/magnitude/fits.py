"""Fit the two-stage model to each participant's conditions, and compare it with its rivals."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.sandwich import margins
from bayesnav.magnitude.intervals import gain_slope, ratio_columns
from bayesnav.magnitude.models import MODELS, from_log, of_the_thesis, to_log, two_stage
from bayesnav.magnitude.search import Sequence
from bayesnav.magnitude.sequences import Cell, cells, folds, r_squared
from bayesnav.magnitude.settings import Magnitude

TWO_STAGE = MODELS["two_stage"]


def sequences(trials: pd.DataFrame, dataset: Magnitude) -> Iterator[tuple[Cell, Sequence]]:
    z = to_log(trials.stimulus, d0 := dataset.d0_beside(trials.stimulus))
    response = trials.response.to_numpy(float)
    shift = np.nan if dataset.shift is None else dataset.shift
    for cell in cells(trials):
        yield cell, Sequence(z[cell.rows], response[cell.rows], cell.use, d0, shift)


def _parameters(
    sequence: Sequence, gain: float, residuals: Array, is_linear: bool
) -> dict[str, Any]:
    shift = sequence.best_shift(TWO_STAGE, [gain])
    fitted, shows = np.isnan(sequence.shift), sequence.informative

    def predict(gain: float) -> Array:
        return from_log(two_stage(sequence.z, gain), shift, sequence.d0)[sequence.use]

    def profile(gain: float) -> float:
        return sequence.squares(TWO_STAGE, [gain]) if shows else 0

    slopes = [shows * gain_slope(predict, gain), predict(gain) + sequence.d0][: 1 + fitted]
    margin, rise = margins(np.column_stack(slopes), residuals)
    columns = ratio_columns("noise_ratio", gain, profile, rise[0])
    reach = margin[-1] if fitted else np.nan
    shifts = {"shift": shift, "shift_low": shift - reach, "shift_high": shift + reach}
    return columns | {name: own * (sequence.d0 if is_linear else 1) for name, own in shifts.items()}


def fit_two_stage(
    trials: pd.DataFrame, dataset: Magnitude, intervals: bool = True
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The fits, and each fitted trial's prediction.

    `gain` is where the search ended. It is there to predict with, even when it is no estimate.
    """
    rows = []
    predicted = np.full(len(trials), np.nan)
    previous = np.full(len(trials), np.nan)
    stimulus = trials.stimulus.to_numpy(float)
    number = trials.trial.to_numpy(float)
    for cell, sequence in sequences(trials, dataset):
        (gain,), _, converged = sequence.fit(TWO_STAGE)
        response = sequence.response[cell.use]
        fitted = sequence.predict(TWO_STAGE, [gain])[cell.use]
        predicted[cell.rows[cell.use]] = fitted
        follows = np.diff(number[cell.rows]) == 1
        previous[cell.rows[1:][follows]] = stimulus[cell.rows[:-1][follows]]
        rows.append(
            cell.keys
            | {"n": len(response), "gaps": np.sum(~follows)}
            | (
                _parameters(sequence, gain, response - fitted, dataset.scale == "linear")
                if intervals
                else {}
            )
            | {
                "r2": r_squared(response, fitted),
                "rmse": np.sqrt(np.mean((response - fitted) ** 2)),
                "gain": gain,
                "converged": converged,
            }
        )
    columns = ["group", "participant", "condition", "trial", "stimulus", "response"]
    predictions = trials[columns].assign(previous_stimulus=previous, predicted=predicted)
    return pd.DataFrame(rows), predictions.dropna(subset="predicted")


def cross_validate(trials: pd.DataFrame, dataset: Magnitude) -> pd.DataFrame:
    """Each model's prediction of responses that it was not fitted to. Priors see every stimulus."""
    rows = []
    for cell, sequence in sequences(trials, dataset):
        for name, model in of_the_thesis().items():
            predicted, converged = np.empty(len(cell.rows)), True
            for held in folds(cell.use):
                rest = sequence._replace(use=cell.use & ~held)
                fit = rest.fit(model)
                predicted[held] = rest.predict(model, fit.values)[held]
                converged &= fit.converged
            response, predicted = sequence.response[cell.use], predicted[cell.use]
            rmse = np.sqrt(np.mean((response - predicted) ** 2))
            rows.append(
                cell.keys
                | {
                    "model": name,
                    "r2": r_squared(response, predicted),
                    "rmse": rmse,
                    "converged": converged,
                }
            )
    return pd.DataFrame(rows)
