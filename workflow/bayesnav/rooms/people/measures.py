"""What a deformation does to responses, for people and for the observer alike.

People often swap objects, so no measure asks which target a response was meant for.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bayesnav.core.arrays import ratio
from bayesnav.core.comparisons import Row
from bayesnav.core.statistics import mean_columns
from bayesnav.core.tables import from_rows
from bayesnav.rooms.conditions import AXES, Condition, condition_by_room
from bayesnav.rooms.people.names import DEFORMED
from bayesnav.rooms.people.predictions import points
from bayesnav.rooms.settings import Experiment


def starting_sides(trials: pd.DataFrame, condition: Condition, axis: int) -> np.ndarray:
    """1 or −1 where a trial starts nearest the wall at the high or the low end of an axis."""
    wall = condition.room.clearances(points(trials, "start")).argmin(-1)
    low, high = condition.room.facing_walls(axis)
    return 1.0 * (wall == high) - (wall == low)


def _reach(trials: pd.DataFrame, axis: int) -> pd.Series:
    """Each person's mean distance from the room's centre, along an axis."""
    return trials[f"response_{AXES[axis]}"].abs().groupby(trials.person).mean()


def _lean(trials: pd.DataFrame, condition: Condition, axis: int) -> pd.Series:
    """Each person's mean response from the high wall, less that from the low one."""
    side, response = starting_sides(trials, condition, axis), trials[f"response_{AXES[axis]}"]
    high, low = (response[side == sign].groupby(trials.person).mean() for sign in (1, -1))
    return high - low


def _in_a_deformed_room(
    own: pd.DataFrame, usual: pd.DataFrame, condition: Condition, familiar: Condition
) -> Iterator[tuple[str, pd.Series]]:
    stretch = condition.stretch
    for axis in (0, 1):
        if change := stretch[axis] - 1 or stretch[1 - axis] - 1:
            scale = ratio(*_reach(own, axis).align(_reach(usual, axis)))
            yield f"rescaling_{'un' * int(stretch[axis] == 1)}changed", (scale - 1) / change
        if growth := condition.growth[axis]:
            yield "tethering", (_lean(own, condition, axis) - _lean(usual, familiar, axis)) / growth


def _in_a_familiar_room(own: pd.DataFrame) -> Iterator[tuple[str, pd.Series]]:
    def swapped(rows: pd.DataFrame) -> float:
        targets, ends = points(rows, "target"), points(rows, "response")
        nearest = np.abs(ends[:, None] - np.unique(targets)).min(1)
        return np.mean(nearest < np.abs(ends - targets))

    errors = pd.Series(np.abs(points(own, "response") - points(own, "target")), own.index)
    yield "error", errors.groupby(own.person).median()
    yield "swapped", own.groupby("person").apply(swapped)


def by_person(experiment: Experiment, trials: pd.DataFrame) -> pd.DataFrame:
    conditions, tables = condition_by_room(experiment), []
    for name, own in trials.groupby("room", sort=False):
        familiar = conditions[name].familiar
        found = (
            _in_a_familiar_room(own)
            if name == familiar
            else _in_a_deformed_room(
                own, trials[trials.room == familiar], conditions[name], conditions[familiar]
            )
        )
        tables += [
            values.rename("value")
            .reset_index()
            .assign(room=name, measure=measure, deformed=name != familiar)
            for measure, values in found
        ]
    return pd.concat(tables).dropna(subset="value")


def side_by_side(experiment: Experiment, **sources: pd.DataFrame) -> pd.DataFrame:
    """Means over people, for each room and for the deformed ones together."""
    rows: list[Row] = []
    for source, trials in sources.items():
        table = by_person(experiment, trials)
        if table.room[table.deformed].nunique() > 1:
            table = pd.concat([table, table[table.deformed].assign(room=DEFORMED)])
        for (measure, room), own in table.groupby(["measure", "room"]):
            values = own.groupby("person").value.mean()
            row = {"source": source, "room": room, "measure": measure, "n": len(values)}
            rows.append(row | mean_columns(values, "estimate"))
    return from_rows(
        rows, ["source", "room", "measure", "n", "estimate", "estimate_low", "estimate_high"]
    )
