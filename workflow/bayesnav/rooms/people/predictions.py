"""The observer's responses in a design's trials."""

from functools import cache

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.rooms.conditions import condition_by_room, observer_of, rooms_of
from bayesnav.rooms.homing import find_again, learn
from bayesnav.rooms.observer import Observer
from bayesnav.rooms.settings import Experiment

FEWEST_SIMULATED = 24  # people: a smaller design is run several times
Observers = dict[str, Observer]  # by the room that each believes in


def points(trials: pd.DataFrame, name: str) -> Array:
    return trials[f"{name}_x"].to_numpy(float) + 1j * trials[f"{name}_y"].to_numpy(float)


def with_people(trials: pd.DataFrame) -> pd.DataFrame:
    """The trials that are analysed, with a number for each `person`."""
    kept = trials[trials.excluded == ""].reset_index(drop=True)
    return kept.assign(person=kept.groupby(["group", "participant"], sort=False).ngroup())


def observers_of(experiment: Experiment) -> Observers:
    rooms = rooms_of(experiment)
    return {name: observer_of(experiment, rooms[name]) for name in experiment.conditions}


def responses(
    experiment: Experiment, observers: Observers, trials: pd.DataFrame, rng: np.random.Generator
) -> Array:
    """Each `person` learns each of their targets once, and starts every trial lost.

    Each walk has its own generator, so a rounding that differs between machines changes only one.
    """
    conditions = condition_by_room(experiment)

    @cache
    def goal(person: int, familiar: str, target: complex) -> complex:
        room = conditions[familiar].room
        inside = room.nearest_inside(np.array([target]))[0]
        (own,) = rng.spawn(1)
        return learn(observers[familiar], room, room.random_points(1, own)[0], inside, own)

    starts, ends = points(trials, "start"), []
    for name, condition in conditions.items():
        own = (trials.room == name).to_numpy()
        starts[own] = condition.room.nearest_inside(starts[own])
    headings = np.radians(trials.start_heading.to_numpy(float))
    headings = np.where(np.isnan(headings), rng.uniform(0, 2 * np.pi, len(trials)), headings)
    for person, name, target, *pose in zip(
        trials.person, trials.room, points(trials, "target"), starts, headings, strict=True
    ):
        familiar, _, _, room = conditions[name]
        remembered, dark = goal(person, familiar, target), experiment.dark_frames
        ends.append(
            find_again(observers[familiar], room, (*pose,), remembered, rng.spawn(1)[0], dark)[0]
        )
    return np.array(ends)


def predictions(
    experiment: Experiment, observers: Observers, trials: pd.DataFrame, rng: np.random.Generator
) -> pd.DataFrame:
    """The same trials with the observer's responses, as often as gives enough simulated people."""
    people = trials.person.nunique()
    runs = range(-(-FEWEST_SIMULATED // people))
    table = pd.concat(trials.assign(person=trials.person + run * people) for run in runs)
    ends = responses(experiment, observers, table, rng)
    return table.assign(response_x=ends.real, response_y=ends.imag).reset_index(drop=True)
