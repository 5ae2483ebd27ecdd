"""Read triangle completions, and add each trial's errors."""

import numpy as np
import pandas as pd

from bayesnav.core.circular import wrap
from bayesnav.core.errors import InputError
from bayesnav.ingest.raw import RawTable
from bayesnav.ingest.screening import refuse_rows
from bayesnav.ingest.trials import tidy_trials
from bayesnav.magnitude.arrangement import arrange
from bayesnav.triangle.models import RESPONSE, SHOWN, ZERO, end_point, homing, walk
from bayesnav.triangle.settings import Triangle


def read_trials(raw: RawTable, dataset: Triangle, name: str) -> pd.DataFrame:
    optional = [column for column in dataset.ASIDES if raw.offers(column)]
    trials = tidy_trials(
        raw,
        dataset,
        name,
        ["trial", *SHOWN, *RESPONSE],
        {"condition": dataset.conditions},
        optional,
    )
    for column in ("leg_a", "leg_b", "response_distance"):
        refuse_rows(
            trials,
            trials[column] < 0,
            f"{column} is negative. Correct it, or list it under `missing`.",
        )
        trials[column] = trials[column].mask(trials[column] < 0)
    return trials


def _check_angles(trials: pd.DataFrame, name: str) -> None:
    """Angles in another convention would be fitted as readily as right ones."""
    for column in ("turn", "response_turn"):
        if 0 < trials[column].abs().max() <= 2 * np.pi:
            raise InputError(
                f"no {column} exceeds 2π, so they look like radians.\nSet datasets.{name}.columns."
                f"{column} to a formula in degrees, such as {column} * 57.29578."
            )
    clear = trials[trials.homing_turn.abs().between(30, 170)]
    home = np.sign(clear.homing_turn)
    agrees = (np.sign(clear.response_turn) == home) | (np.sign(wrap(clear.response_turn)) == home)
    for side, rows in agrees.groupby(home.map({1: "left", -1: "right"})):
        if len(rows) >= 10 and rows.mean() < 1 / 3:
            raise InputError(
                f"where home lies to the {side}, {1 - rows.mean():.0%} of responses turn the "
                "other way. Both turns are changes of heading, positive to the left.\nGive them "
                f"signs with formulas under datasets.{name}.columns."
            )


def screen(trials: pd.DataFrame, dataset: Triangle, name: str) -> pd.DataFrame:
    """A direction error is positive for too large a turn, to whichever side home lies."""
    leg_a, leg_b, turn, walked, turned = np.array(trials[SHOWN + RESPONSE].T, float, order="C")
    distance, angle = homing(leg_a, leg_b, turn, turned)
    at_home = (distance <= ZERO) & (trials.excluded == "")
    trials = trials.assign(
        homing_distance=distance,
        homing_turn=angle,
        distance_error=walked - distance,
        direction_error=wrap(turned - angle) * np.where(angle < -ZERO, -1, 1),
        homing_error=np.abs(end_point(leg_a, leg_b, turn, walked, turned)),
        excluded=trials.excluded.mask(
            at_home, "the path ends at the start, so there is no way home"
        ),
    )
    _check_angles(trials[trials.excluded == ""], name)
    response = pd.Series(walk(walked, turned), trials.index)
    return arrange(trials, dataset, name, SHOWN, response, trials.homing_distance)
