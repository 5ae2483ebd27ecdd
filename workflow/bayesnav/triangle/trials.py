"""Read or simulate triangle completions, and add each trial's errors."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from bayesnav.core.circular import wrap
from bayesnav.core.errors import InputError
from bayesnav.ingest.cells import Cells
from bayesnav.ingest.slips import misplaced
from bayesnav.ingest.trials import refuse_rows, simulated_ids, tidy_trials
from bayesnav.magnitude.models import steady_gain
from bayesnav.magnitude.sequences import arrange
from bayesnav.magnitude.trials import scale_slips
from bayesnav.triangle.models import MODELS, ZERO, end_point, homing
from bayesnav.triangle.search import Triangles
from bayesnav.triangle.settings import Simulation, Triangle

SHOWN, RESPONSE = ["leg_a", "leg_b", "turn"], ["response_distance", "response_turn"]
OPTIONAL = ("response_time", "head_deviation")
RIGHT_LEGS = np.array([0.7, 1.4, 2.1, 2.8, 3.5])
DESIGNS = {
    "scalene": 2
    * [(a, 1.2, side * turn) for a, turn, side in product((1.6, 3.2), (36, 72, 108, 144), (1, -1))],
    # The thesis does not give its five pairings of legs. These let each leg take every length.
    "right": 3
    * [
        (a, b, side * 90)
        for a, b in zip(RIGHT_LEGS, RIGHT_LEGS[::-1], strict=True)
        for side in (1, -1)
    ],
}


def read_trials(files: Mapping[str, Path], dataset: Triangle, name: str) -> pd.DataFrame:
    cells = Cells(files, dataset)
    optional = [column for column in OPTIONAL if column in dataset.columns or cells.has(column)]
    trials = tidy_trials(
        cells,
        dataset,
        name,
        ["trial", *SHOWN, *RESPONSE],
        {"condition": dataset.conditions},
        optional,
    )
    for column in ("leg_a", "leg_b", "response_distance"):
        refuse_rows(
            trials, trials[column] < 0, f"{column} is negative. Correct it, or empty the cell."
        )
        trials[column] = trials[column].mask(trials[column] < 0)
    return trials


def simulate_trials(
    simulation: Simulation, dataset: Triangle, rng: np.random.Generator
) -> pd.DataFrame:
    """One order for all. Head direction is independent of the model, so strategies are alike."""
    medians = np.array([simulation.noise_ratio_distance, simulation.noise_ratio_turn])
    ratios = medians * rng.lognormal(0, simulation.ratio_spread, (simulation.participants, 2))
    continuous = rng.random(simulation.participants) < simulation.continuous_share
    tables = []
    for condition, design in DESIGNS.items():
        shown = rng.permutation(np.array(design * simulation.repeats)).T
        count = shown.shape[1]
        triangles = Triangles.of(shown, np.ones((2, count)), np.ones(count, bool), dataset.d0)
        parameters = np.hstack(
            [steady_gain(ratios), rng.normal(0, simulation.shift_spread, (len(ratios), 3))]
        )
        distance, turn = np.hstack(
            [triangles.predict(MODELS.index(simulation.model), p) for p in parameters]
        )
        sd, size = simulation.distance_sd, len(distance)
        columns = {
            "group": "all",
            "participant": np.repeat(simulated_ids(len(ratios)), count),
            "condition": condition,
            "trial": np.tile(np.arange(count) + 1, len(ratios)),
            **dict(zip(SHOWN, np.tile(shown, len(ratios)), strict=True)),
            "response_distance": distance * rng.lognormal(-(sd**2) / 2, sd, size),
            "response_turn": rng.normal(turn, simulation.turn_sd),
            "response_time": rng.lognormal(np.log(5), 0.3, size),
            "head_deviation": rng.normal(8 * np.repeat(continuous, count), 8),
            "true_noise_ratio_distance": np.repeat(ratios[:, 0], count),
            "true_noise_ratio_turn": np.repeat(ratios[:, 1], count),
            "excluded": "",
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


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
                f"where home lies to the {side}, {1 - rows.mean():.0%} of responses turn the other "
                "way. "
                "Both turns are changes of heading, positive to the left.\nGive them signs with "
                f"formulas under datasets.{name}.columns."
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
    return arrange(trials, dataset, name, SHOWN, "homing_error")


def slips(trials: pd.DataFrame, dataset: Triangle, name: str) -> Iterator[str]:
    yield from scale_slips(trials.leg_a, dataset.d0)
    yield from misplaced(trials, trials.homing_distance, trials.response_distance, name)
    if trials.turn.min() >= 0 and trials.turn.max() > 180:
        yield (
            "No turn is negative, and some exceed 180°. They are taken as long turns to the "
            "left. If they are right turns written from 0° to 360°, set columns.turn to (turn + "
            "180) % 360 - 180."
        )
