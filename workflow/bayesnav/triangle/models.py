"""Three accounts of triangle completion, each built from two-stage filters.

The start is at 0, and leg A runs along +x. Turns are in degrees, positive to the left. Filters see
a turn's size and not its side. A size of 0 is no magnitude: it stays 0, and teaches no prior.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array, Numbers
from bayesnav.core.compiled import compiled
from bayesnav.magnitude.models import two_stage

SHOWN = ["leg_a", "leg_b", "turn"]
RESPONSE = ["response_distance", "response_turn"]
LEG_A, LEG_B, TURN, HOMING_DISTANCE, HOMING_TURN = range(
    5
)  # the rows of `shown`, and of their logs
EGOCENTRIC, TRIGONOMETRIC, FIVE_PRIORS = range(3)  # the equations that the compiled search knows
RADIAN = np.pi / 180
ABOUT_TURN = 175  # beyond this, either side is as good
ZERO = 1e-7  # sizes below this are rounding


@compiled
def way_home(leg_a: Array, leg_b: Array, turn: Array, tie: Array) -> tuple[Array, Array]:
    """The distance home, and the shorter turn. An about-turn goes the way of one in `tie`."""
    distance, angle = np.empty(len(turn)), np.empty(len(turn))
    for t in range(len(turn)):
        ahead = -leg_a[t] * np.cos(turn[t] * RADIAN) - leg_b[t]
        left = leg_a[t] * np.sin(turn[t] * RADIAN)
        distance[t] = np.sqrt(ahead**2 + left**2)
        angle[t] = np.arctan2(left, ahead) / RADIAN if distance[t] > ZERO else 0
        if min(abs(angle[t]), abs(tie[t])) > ABOUT_TURN and angle[t] * tie[t] < 0:
            angle[t] += np.copysign(360, tie[t])
    return distance, angle


def homing(leg_a: Array, leg_b: Array, turn: Array, response_turn: Array) -> tuple[Array, Array]:
    """The correct response. An about-turn is correct to the side that the participant chose.

    >>> np.round(homing(*np.array([[3.0], [4], [90], [1]])), 1).tolist()
    [[5.0], [143.1]]
    """
    return way_home(leg_a, leg_b, turn, np.copysign(180.0, response_turn))


@compiled
def log_sizes(values: Array, d0: float) -> Array:
    z = np.empty(len(values))
    for t in range(len(values)):
        z[t] = np.log(1 + abs(values[t]) / d0) if abs(values[t]) > ZERO else np.nan
    return z


@compiled
def filtered(values: Array, z: Array, gain: float, d0: float) -> Array:
    """Signed values after a two-stage filter of their sizes, whose logs are `z`."""
    result = two_stage(z, gain)
    for t in range(len(z)):
        result[t] = 0 if np.isnan(z[t]) else np.sign(values[t]) * d0 * (np.exp(result[t]) - 1)
    return result


@compiled
def egocentric(
    shown: Array, z: Array, gain_distance: float, gain_turn: float, d0: float
) -> tuple[Array, Array]:
    """Work out the way home, then filter it."""
    return (
        filtered(shown[HOMING_DISTANCE], z[HOMING_DISTANCE], gain_distance, d0),
        filtered(shown[HOMING_TURN], z[HOMING_TURN], gain_turn, d0),
    )


@compiled
def trigonometric(
    shown: Array, z: Array, gain_distance: float, gain_turn: float, d0: float
) -> tuple[Array, Array]:
    """Filter the outbound path, then work out the way home."""
    return way_home(
        filtered(shown[LEG_A], z[LEG_A], gain_distance, d0),
        filtered(shown[LEG_B], z[LEG_B], gain_distance, d0),
        filtered(shown[TURN], z[TURN], gain_turn, d0),
        shown[HOMING_TURN],
    )


@compiled
def five_priors(
    shown: Array, z: Array, gain_distance: float, gain_turn: float, d0: float
) -> tuple[Array, Array]:
    """Filter both the outbound path and the way home."""
    distance, turn = trigonometric(shown, z, gain_distance, gain_turn, d0)
    return (
        filtered(distance, log_sizes(distance, d0), gain_distance, d0),
        filtered(turn, log_sizes(turn, d0), gain_turn, d0),
    )


class Model(NamedTuple):
    label: str
    # The distance and turn that it intends, from (shown, z, gain_distance, gain_turn, d0).
    equation: Callable[..., tuple[Array, Array]]
    # The rows of `shown` that each gain acts on. A gain is fitted only if one of them varies.
    distances: tuple[int, ...] = (LEG_A, LEG_B, HOMING_DISTANCE)
    turns: tuple[int, ...] = (TURN, HOMING_TURN)
    fast: int | None = None  # its number in the compiled search, if it has one


MODELS = {
    "egocentric": Model("egocentric", egocentric, (HOMING_DISTANCE,), (HOMING_TURN,), EGOCENTRIC),
    "trigonometric": Model("trigonometric", trigonometric, (LEG_A, LEG_B), (TURN,), TRIGONOMETRIC),
    "five_priors": Model("five-prior", five_priors, fast=FIVE_PRIORS),
}


@compiled
def shifted(intention: tuple[Array, Array], shifts: Array, d0: float) -> tuple[Array, Array]:
    """The response: an intended distance and turn, after the distance, left and right shifts."""
    distance, turn = intention[0].copy(), intention[1].copy()
    far, left, right = np.exp(shifts[0]), np.exp(shifts[1]), np.exp(shifts[2])
    for t in range(len(turn)):
        distance[t] = (distance[t] + d0) * far - d0
        turn[t] = np.sign(turn[t]) * ((abs(turn[t]) + d0) * (left if turn[t] > 0 else right) - d0)
    return distance, turn


def walk(distance: Numbers, turn: Numbers) -> Array:
    """Where a turn and a walk lead, as a complex number, from a point and a heading of 0.

    >>> complex(np.round(walk(2, turn=90), 9))
    2j
    """
    return distance * np.exp(1j * RADIAN * turn)


def end_point(
    leg_a: Array, leg_b: Array, turn: Array, distance: Array, homing_turn: Array
) -> Array:
    return leg_a + walk(leg_b, turn) + walk(distance, turn + homing_turn)
