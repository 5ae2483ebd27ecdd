"""Fit each model to each participant's conditions, and predict trials that it has not seen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.bounds import AT_BOUND, NOT_IDENTIFIED, estimate_columns
from bayesnav.core.circular import wrap
from bayesnav.core.sandwich import margins
from bayesnav.core.tables import from_rows
from bayesnav.magnitude.intervals import gain_slope, ratio_columns
from bayesnav.magnitude.models import steady_gain
from bayesnav.magnitude.sequences import CELL, Cell, cells, folds, r_squared
from bayesnav.triangle.models import MODELS, RESPONSE, SHOWN, Model, end_point, walk
from bayesnav.triangle.search import MAX_SHIFT, Triangles
from bayesnav.triangle.settings import Triangle

GAINS = ["gain_distance", "gain_turn"]
RATIOS = ["noise_ratio_distance", "noise_ratio_turn"]
OTHER_TRIALS = "its other trials"


def sequences(trials: pd.DataFrame, dataset: Triangle) -> Iterator[tuple[Cell, Triangles]]:
    shown, response = trials[SHOWN].to_numpy().T, trials[RESPONSE].to_numpy().T
    d0 = dataset.d0_beside(trials.leg_a)
    for cell in cells(trials):
        yield cell, Triangles.of(shown[:, cell.rows], response[:, cell.rows], cell.use, d0)


def _lowest_gain(dataset: Triangle) -> float:
    return float(steady_gain(dataset.max_noise_ratio or np.inf))


def _predictions(triangles: Triangles, model: Model, best: Array) -> Array:
    """Rows of the distance and turn that best predict end points, then of the distance itself."""
    distance = triangles.predict(model, triangles.by_distance(model, best))[0]
    return np.vstack([triangles.predict(model, best), distance])


def _scores(triangles: Triangles, predicted: Array) -> dict[str, float]:
    shown, response, predicted = (
        a[:, triangles.use] for a in (triangles.shown[:3], triangles.response, predicted)
    )
    observed = end_point(*shown, *response)
    expected = end_point(*shown, *predicted[:2])
    errors = {
        "rmse_distance": response[0] - predicted[2],
        "rmse_direction": wrap(response[1] - predicted[1]),
        "rmse_position": np.abs(observed - expected),
    }
    rmse = {name: np.sqrt(np.mean(error**2)) for name, error in errors.items()}
    return {"n": len(observed), "positional_r2": r_squared(observed, expected)} | rmse


def _slopes(predict: Callable[[Array], Array], best: Array, shows: list[bool]) -> Array:
    """Trial × parameter: how predictions change with each gain and each shift."""

    def along(index: int, value: float) -> Array:
        return predict(np.where(np.arange(5) == index, value, best))

    gains = [shows[i] * gain_slope(partial(along, i), best[i]) for i in range(2)]
    shifts = [(along(i, best[i] + 1e-6) - predict(best)) / 1e-6 for i in range(2, 5)]
    return np.column_stack(gains + shifts)


def _shift_columns(name: str, shift: float, margin: float) -> dict[str, Any]:
    if not margin <= MAX_SHIFT:  # such as with no turn to that side
        return estimate_columns(name, shift, (np.nan, np.nan), NOT_IDENTIFIED)
    flag = AT_BOUND if abs(shift) == MAX_SHIFT else ""
    return estimate_columns(name, shift, (shift - margin, shift + margin), flag)


def parameter_columns(
    triangles: Triangles, model: Model, best: Array, lowest: float = 0
) -> dict[str, Any]:
    """The ratios and shifts of a fit, with their intervals and flags."""
    shows, response = triangles.informative(model), triangles.response[:, triangles.use]

    def walks(parameters: Array) -> Array:
        return walk(*triangles.predict(model, parameters))[triangles.use]

    def distances(parameters: Array) -> Array:
        return triangles.predict(model, parameters)[0, triangles.use]

    def profile(index: int, gain: float) -> float:
        start = np.where(np.arange(5) == index, gain, best)
        fixed = [i == index or not shows[i] for i in range(2)]
        return triangles.descend(model, start, fixed, lowest).cost if shows[index] else 0

    slopes = _slopes(walks, best, shows)
    margin, rise = margins(slopes, walk(*response) - walks(best))
    margin[~slopes.any(0)] = np.inf
    columns: dict[str, Any] = {}
    for i, name in enumerate(RATIOS):
        columns |= ratio_columns(name, best[i], partial(profile, i), rise[i], lowest)

    alone = triangles.by_distance(model, best)
    slopes = _slopes(distances, alone, shows)
    reach, _ = margins(slopes[:, slopes.any(0)], response[0] - distances(alone))
    return (
        columns
        | _shift_columns("shift_distance", alone[2], reach[-1])
        | _shift_columns("shift_left", best[3], margin[3])
        | _shift_columns("shift_right", best[4], margin[4])
    )


def fit_models(
    trials: pd.DataFrame, dataset: Triangle, intervals: bool = True
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The fits in sample, and each fitted trial's observed and predicted end point.

    The gains are where the search ended. They are there to predict with, even when no estimates.
    """
    rows, lowest = [], _lowest_gain(dataset)
    ends = {name: np.full(len(trials), np.nan, complex) for name in MODELS}
    for cell, triangles in sequences(trials, dataset):
        for name, model in MODELS.items():
            best, _, converged = triangles.fit(model, lowest)
            predicted = _predictions(triangles, model, best)
            ends[name][cell.rows[cell.use]] = end_point(*triangles.shown[:3], *predicted[:2])[
                cell.use
            ]
            row = cell.keys | {"model": name} | _scores(triangles, predicted)
            row |= parameter_columns(triangles, model, best, lowest) if intervals else {}
            rows.append(row | dict(zip(GAINS, best[:2], strict=True)) | {"converged": converged})
    leg_a, leg_b, turn, *response = trials[SHOWN + RESPONSE].to_numpy().T
    points = {"end": end_point(leg_a, leg_b, turn, *response)}
    points |= ends | {"corner": leg_a + walk(leg_b, turn)}
    table = trials[[*CELL, "trial", *SHOWN]].copy()
    for name, point in points.items():
        table[f"{name}_x"], table[f"{name}_y"] = point.real, point.imag
    return pd.DataFrame(rows), table[np.isfinite(ends["egocentric"])]


def predict_held_out(trials: pd.DataFrame, fits: pd.DataFrame, dataset: Triangle) -> pd.DataFrame:
    """Ratios from another condition, with the shifts fitted anew. For a participant who has none
    to offer, all parameters come from the condition's other trials.
    """
    gains = dict(zip(fits.set_index([*CELL, "model"]).index, fits[GAINS].to_numpy(), strict=True))
    done, rows = trials[trials.excluded == ""].groupby(CELL[:2]).condition.unique().to_dict(), []
    for cell, triangles in sequences(trials, dataset):
        group, participant, condition = cell.keys.values()
        own = done[group, participant]
        sources = [c for c in own if dataset.train in (None, c)] if len(own) > 1 else []
        for name, model in MODELS.items():
            predictions: dict[str, tuple[Array, bool]] = {}
            if not sources:
                predictions[OTHER_TRIALS] = _cross_validated(
                    triangles, model, _lowest_gain(dataset)
                )
            for source in (source for source in sources if source != condition):
                start = np.array([*gains[group, participant, source, name], 0, 0, 0])
                best, _, converged = triangles.descend(model, start, [True, True])
                predictions[source] = _predictions(triangles, model, best), converged
            for source, (predicted, converged) in predictions.items():
                rows.append(
                    cell.keys
                    | {"trained_on": source, "model": name}
                    | _scores(triangles, predicted)
                    | {"converged": converged}
                )
    return from_rows(rows, [*CELL, "trained_on", "model", "positional_r2"])


def _cross_validated(triangles: Triangles, model: Model, lowest: float) -> tuple[Array, bool]:
    predicted, converged = np.zeros((3, len(triangles.use))), True
    for held in folds(triangles.use):
        rest = triangles._replace(use=triangles.use & ~held)
        fit = rest.fit(model, lowest)
        predicted[:, held] = _predictions(rest, model, fit.values)[:, held]
        converged &= fit.converged
    return predicted, converged
