"""Where the field's simple models expect a response, and the likelihood that all models share.

Places have x and y on their last axis, about the room's centre.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from bayesnav.core.arrays import Array
from bayesnav.rooms.conditions import Condition
from bayesnav.rooms.geometry import as_pairs
from bayesnav.rooms.people.measures import starting_sides
from bayesnav.rooms.people.predictions import points

MOST_SWAPPED = 12  # targets of one person. With more, a swap looks like any other lapse


class Block(NamedTuple):
    """The trials in one room. Arrays are trial × target × axis, with the right target first."""

    condition: Condition
    person: Array
    targets: Array
    is_other: Array  # trial × target: whether it is another of this person's
    start: Array
    side: Array
    response: Array

    @classmethod
    def of(cls, trials: pd.DataFrame, condition: Condition) -> Self:
        target = pd.Series(points(trials, "target"))
        known = target.groupby(trials.person.to_numpy()).unique()
        count = int(most) if (most := known.map(len).max()) <= MOST_SWAPPED else 1
        targets = np.array(
            [
                [own, *[t for t in known[person] if t != own], *[own] * count][:count]
                for person, own in zip(trials.person, target, strict=True)
            ]
        )
        side = np.stack([starting_sides(trials, condition, axis) for axis in (0, 1)], -1)
        start, response = (as_pairs(points(trials, name)) for name in ("start", "response"))
        is_other = targets != targets[:, :1]
        places = (own[:, None] for own in (start, side, response))
        return cls(condition, trials.person.to_numpy(), as_pairs(targets), is_other, *places)

    def only(self, chosen: Array) -> Self:
        return type(self)(self.condition, *(np.asarray(own)[chosen] for own in self[1:]))


def fixed_ratio(block: Block) -> Array:
    return block.targets * block.condition.stretch


def fixed_distance(block: Block) -> Array:
    """From the nearer wall on each axis."""
    return block.targets + np.sign(block.targets) * block.condition.growth / 2


def boundary_proximity(block: Block, log_c: float) -> Array:
    """Where the proximities 1/(d + c) to opposite walls best match those that were learned.

    Hartley et al. (2004). Here c is a share of the familiar room's side.
    """
    familiar, actual = block.condition.believed_room.extent, block.condition.room.extent
    c, walls = np.exp(log_c) * familiar, np.array([-1, 1])[:, None, None, None]
    learned, place = 1 / (familiar / 2 - walls * block.targets + c), fixed_ratio(block)
    for _ in range(12):  # Gauss-Newton
        here = 1 / (actual / 2 - walls * place + c)
        slope = walls * here**2
        place = place + np.sum(slope * (learned - here), 0) / np.sum(slope**2, 0) / 2
        place = place.clip(-actual / 2, actual / 2)
    return place


def tethering(block: Block, share: float) -> Array:
    """From a fixed ratio, a share of the way to a fixed distance from the starting wall."""
    tethered = block.targets + block.side * block.condition.growth / 2
    return fixed_ratio(block) + share * np.abs(block.side) * (tethered - fixed_ratio(block))


class Rival(NamedTuple):
    label: str
    mean: Callable[..., Array]
    ranges: tuple[tuple[float, float], ...] = ()  # of its own parameters


MODELS = {
    "fixed_ratio": Rival("Fixed ratio", fixed_ratio),
    "fixed_distance": Rival("Fixed distance", fixed_distance),
    "boundary_proximity": Rival("Boundary proximity", boundary_proximity, ((-3, 2),)),
    "tethering": Rival("Tethering", tethering, ((0, 1),)),
}


class Habits(NamedTuple):
    """What people add to any model. All models have these, so that none wins by them."""

    swaps: float  # the share of responses that are meant for another target
    lapses: float  # and that fall anywhere
    scale: float  # of responses, about the room's centre
    lean: float  # the share of the way that they stay toward the start
    log_sd: float  # of added scatter, as a share of the familiar room's side
    spread: float  # that SD follows the stretch of its axis to this power


HABIT_RANGES = np.array([(0, 0.9), (1e-4, 0.9), (0.3, 2), (-0.3, 0.5), (-6, -1), (-1, 2)]).T
USUAL_HABITS = Habits(swaps=0.1, lapses=0.05, scale=1, lean=0, log_sd=-2.7, spread=0.5)


def with_habits(
    block: Block, mean: Array, variance: Array, habits: Habits
) -> tuple[Array, Array, Array]:
    """The mixture of Gaussians that a response is drawn from: weights, means and variances."""
    condition, others = block.condition, block.is_other.sum(1, keepdims=True)
    mean = (1 - habits.lean) * habits.scale * mean + habits.lean * block.start
    sd = np.exp(habits.log_sd) * condition.believed_room.extent.mean()
    weights = habits.swaps * block.is_other / np.maximum(others, 1)
    weights[:, 0] = 1 - weights.sum(1)
    half = condition.room.extent / 2
    return (
        weights,
        mean.clip(-half, half),
        ((1 - habits.lean) * habits.scale) ** 2 * variance
        + (sd * condition.stretch**habits.spread) ** 2,
    )


def log_densities(block: Block, mean: Array, variance: Array, habits: Habits) -> Array:
    weights, mean, variance = with_habits(block, mean, variance, habits)
    distances = (block.response - mean) ** 2 @ (1 / variance)
    aimed = np.sum(weights * np.exp(-distances / 2), 1) / (2 * np.pi * np.sqrt(variance.prod()))
    anywhere = 1 / block.condition.room.extent.prod()
    return np.log((1 - habits.lapses) * aimed + habits.lapses * anywhere)
