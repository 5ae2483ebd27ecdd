"""Three accounts of triangle completion, each built from two-stage filters.

The start is at 0, and leg A runs along +x. Turns are in degrees, positive to the left. Filters see
a turn's size and not its side. A size of 0 is no magnitude: it stays 0, and teaches no prior.
"""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.magnitude.models import two_stage
from bayesnav.triangle.settings import MODEL_NAMES

MODELS = tuple(MODEL_NAMES)
EGOCENTRIC, TRIGONOMETRIC, FIVE_PRIORS = range(3)
RADIAN = np.pi / 180
ABOUT_TURN = 175  # beyond this, either side is as good
ZERO = 1e-7  # sizes below this are rounding


@compiled
def _way_home(leg_a: Array, leg_b: Array, turn: Array, tie: Array) -> tuple[Array, Array]:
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
    """The correct response. An about-turn is correct to the side that the participant chose."""
    return _way_home(leg_a, leg_b, turn, np.copysign(180.0, response_turn))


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
def intention(
    model: int, gain_distance: float, gain_turn: float, shown: Array, z: Array, d0: float
) -> tuple[Array, Array]:
    """The distance and turn that a model intends, before its shifts.

    The rows of `shown` are leg A, leg B, the turn, and the true homing distance and turn.
    """
    if model == EGOCENTRIC:
        return filtered(shown[3], z[3], gain_distance, d0), filtered(shown[4], z[4], gain_turn, d0)
    distance, turn = _way_home(
        filtered(shown[0], z[0], gain_distance, d0),
        filtered(shown[1], z[1], gain_distance, d0),
        filtered(shown[2], z[2], gain_turn, d0),
        shown[4],
    )
    if model == FIVE_PRIORS:
        distance = filtered(distance, log_sizes(distance, d0), gain_distance, d0)
        turn = filtered(turn, log_sizes(turn, d0), gain_turn, d0)
    return distance, turn


@compiled
def respond(
    model: int, parameters: Array, shown: Array, z: Array, d0: float
) -> tuple[Array, Array]:
    """Parameters are the distance and turn gains, then the distance, left and right shifts."""
    distance, turn = intention(model, parameters[0], parameters[1], shown, z, d0)
    far, left, right = np.exp(parameters[2]), np.exp(parameters[3]), np.exp(parameters[4])
    for t in range(len(turn)):
        distance[t] = (distance[t] + d0) * far - d0
        turn[t] = np.sign(turn[t]) * ((abs(turn[t]) + d0) * (left if turn[t] > 0 else right) - d0)
    return distance, turn


def walk(distance: Array, turn: Array) -> Array:
    """Where a turn and a walk lead, as a complex number, from a point and a heading of 0."""
    return distance * np.exp(1j * RADIAN * turn)


def end_point(
    leg_a: Array, leg_b: Array, turn: Array, distance: Array, homing_turn: Array
) -> Array:
    return leg_a + walk(leg_b, turn) + walk(distance, turn + homing_turn)
