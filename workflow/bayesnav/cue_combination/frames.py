"""Responses and conflicts relative to the target: along the way to it, and across."""

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.core.circular import nearest_turn, unit, wrap
from bayesnav.core.errors import InputError
from bayesnav.cue_combination.settings import Conflict, CueCombination


def point(trials: pd.DataFrame, name: str) -> Array:
    return np.asarray(trials.get(f"{name}_x", 0) + 1j * trials.get(f"{name}_y", 0))


def path_to_target(trials: pd.DataFrame) -> Array:
    return point(trials, "target") - point(trials, "start")


def toward_prior(trials: pd.DataFrame, dataset: CueCombination) -> pd.Series:
    """From each target to the prior's mean, in the frame of the errors."""
    mean, planar = dataset.prior.mean if dataset.prior else 0.0, "target" not in trials
    if isinstance(mean, tuple) != planar:
        raise InputError(
            f"prior.mean in config.yaml must be {'[x, y]' if planar else 'one number'} for these "
            "trials."
        )
    if isinstance(mean, tuple):
        pull = (complex(*mean) - point(trials, "target")) * np.exp(
            -1j * np.angle(path_to_target(trials))
        )
    else:
        pull = wrap(mean - trials.target) if dataset.circular else mean - trials.target
    return pd.Series(pull, trials.index)


def _unwrapped(error: pd.Series, trials: pd.DataFrame) -> pd.Series:
    """Each direction's turn that lies nearest the circular mean of its like."""
    like = [trials[key] for key in ("group", "participant", "condition", "pool", "conflict_level")]
    vectors = pd.Series(unit(error.where(trials.excluded == ""))).fillna(0)
    centre = np.angle(vectors.groupby(like).transform("sum"), deg=True)
    return nearest_turn(error, nearest_turn(centre, trials.conflict_size / 2))


def in_target_frame(
    trials: pd.DataFrame, conflict: Conflict | None, circular: bool = False
) -> pd.DataFrame:
    """Add each response's error, and cue A's move, along and across the line to the target."""
    size = trials.get("conflict_size", conflict.move if conflict else 0.0)
    trials = trials.assign(
        conflict_size=np.where(trials.condition == "conflict", size, 0.0),
        excluded=trials.get("excluded", ""),
    )
    trials["conflict_level"] = trials.get("conflict_level", trials.conflict_size)
    excluded = trials.excluded
    if "target" in trials:
        error = trials.response - trials.target
        error = (_unwrapped(error, trials) if circular else error).to_numpy(complex)
        move = trials.conflict_size.to_numpy(complex)
    else:
        path = path_to_target(trials)
        error = (point(trials, "response") - point(trials, "target")) * np.exp(-1j * np.angle(path))
        move = np.where(trials.conflict_size, np.abs(path) * (unit(trials.conflict_size) - 1), 0j)
        excluded = excluded.mask(
            (path == 0) & (excluded == ""),
            "the target is at the start, so there is no homing direction (set start_x and start_y)",
        )
    return trials.assign(
        error_along=error.real,
        error_across=error.imag,
        conflict_along=move.real,
        conflict_across=move.imag,
        excluded=excluded,
    )


def as_directions(trials: pd.DataFrame) -> pd.DataFrame:
    """End points as 1-D trials, whose response is the homing direction."""
    path = path_to_target(trials)
    end = np.abs(path) + trials.error_along + 1j * trials.error_across
    error = nearest_turn(np.angle(end, deg=True), trials.conflict_size / 2)
    return trials.drop(columns=trials.filter(regex="_[xy]$").columns).assign(
        target=np.angle(path, deg=True),
        response=np.angle(path, deg=True) + error,
        error_along=error,
        error_across=0.0,
        conflict_along=trials.conflict_size,
        conflict_across=0.0,
    )
