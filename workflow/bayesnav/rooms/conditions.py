"""An experiment's pairs of a believed and an actual room, and what is measured in one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array, generator
from bayesnav.core.comparisons import Row
from bayesnav.core.errors import InputError
from bayesnav.rooms.geometry import Room
from bayesnav.rooms.observer import SETTLING, Observer, follow
from bayesnav.rooms.paths import forage
from bayesnav.rooms.settings import Experiment

MEASURE_COLUMNS = ["run", "familiar", "actual", "measure", "part", "role", "code", "value"]
AXES, LEAST_COVERAGE = "xy", 0.8
LEAST_SLOPE = 0.15  # on the true position. A belief or response with less says nothing of it


class CoarseGridError(InputError):
    pass


class Condition(NamedTuple):
    familiar: str
    actual: str
    believed_room: Room
    room: Room

    @property
    def names(self) -> Row:
        return {"familiar": self.familiar, "actual": self.actual}

    @property
    def stretch(self) -> Array:
        """Under 1% counts as none, as a rescaling would be divided by it."""
        factors = self.room.extent / self.believed_room.extent
        return np.where(np.abs(factors - 1) < 0.01, 1, factors)

    @property
    def growth(self) -> Array:
        return (self.stretch - 1) * self.believed_room.extent

    def role(self, axis: int) -> str:
        own, other = np.sign(self.stretch - 1)[[axis, 1 - axis]]
        word = {1: "stretched", -1: "compressed", 0: ""}
        return word[own] or (word[other] and f"beside a {word[other]} one")

    def row(self, measure: str, value: float, part: str = "whole", code: str = "") -> Row:
        role = self.role(AXES.index(part)) if part in AXES else ""
        labels = {"measure": measure, "part": part, "role": role, "code": code}
        return self.names | labels | {"value": value}

    def scaling(self, name: str, scale: Array, code: str = "") -> Iterator[Row]:
        """Rescaling is 0 for none and 1 for all of the room's change. On an unchanged axis it is
        relative to the other axis's change, so the opposite way is negative.
        """
        for axis, part in enumerate(AXES):
            yield self.row(f"{name}_scale", scale[axis], part, code)
            if change := self.stretch[axis] - 1 or self.stretch[1 - axis] - 1:
                yield self.row(f"{name}_rescaling", (scale[axis] - 1) / change, part, code)


def rooms_of(experiment: Experiment) -> dict[str, Room]:
    height = experiment.observer.wall_height
    return {name: Room.of(shape, height) for name, shape in experiment.shapes.items()}


def conditions_of(experiment: Experiment) -> list[list[Condition]]:
    """Those of each believed room, starting with the one in which it is true."""
    rooms = rooms_of(experiment)
    return [
        [Condition(familiar, actual, rooms[familiar], rooms[actual]) for actual in actuals]
        for familiar, actuals in experiment.conditions.items()
    ]


def condition_by_room(experiment: Experiment) -> dict[str, Condition]:
    """Where no more than one room is familiar, as in a design."""
    return {own.actual: own for conditions in conditions_of(experiment) for own in conditions}


def observer_of(experiment: Experiment, room: Room) -> Observer:
    grid = experiment.cell_size, experiment.headings, experiment.memory_gb
    return Observer.of(room, experiment.observer, *grid)


def refuse_a_coarse_grid(experiment: Experiment, observer: Observer) -> None:
    """Senses that are finer than the grid make the observer sure of the wrong cell."""
    if not observer.sees:
        return
    rng, room = generator(0, "coverage"), observer.room
    frames = follow(observer, room, forage(room, experiment.observer, 1000, rng), rng)
    if (coverage := frames.covered[SETTLING:].mean()) < LEAST_COVERAGE:
        raise CoarseGridError(
            "the grid is too coarse for these senses: the observer's 90% regions hold its true "
            f"position {coverage:.0%} of the time. Lower `cell`, and raise `headings`."
        )


def halves(room: Room, x: Array) -> dict[str, Array]:
    left = x < room.middle()
    return {"whole": np.full(left.shape, True), "left": left, "right": ~left}
