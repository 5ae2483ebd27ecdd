"""Levenberg-Marquardt on end points, compiled for the models that have a `fast` number."""

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.triangle.models import (
    EGOCENTRIC,
    FIVE_PRIORS,
    RADIAN,
    TRIGONOMETRIC,
    egocentric,
    five_priors,
    shifted,
    trigonometric,
)

NUDGE, MOST_STEPS = 1e-6, 200


@compiled
def _respond(
    fast: int, parameters: Array, shown: Array, z: Array, d0: float
) -> tuple[Array, Array]:
    given = shown, z, parameters[0], parameters[1], d0
    if fast == EGOCENTRIC:
        intention = egocentric(*given)
    elif fast == TRIGONOMETRIC:
        intention = trigonometric(*given)
    elif fast == FIVE_PRIORS:
        intention = five_priors(*given)
    else:
        raise ValueError("the compiled search has no such model")
    return shifted(intention, parameters[2:], d0)


@compiled
def _squares(predicted: tuple[Array, Array], triangles: Array) -> float:
    (distance, turn), (_, _, response, use, _) = predicted, triangles
    total = 0.0
    for t in range(len(use)):
        if use[t]:  # the law of cosines
            walked, apart = response[0, t], (response[1, t] - turn[t]) * RADIAN
            total += (distance[t] - walked) ** 2 + 4 * distance[t] * walked * np.sin(apart / 2) ** 2
    return total


@compiled
def _bounded_step(
    curvature: Array, pull: Array, damping: float, start: Array, low: Array, high: Array
) -> Array:
    """The minimum of a damped quadratic inside a box, one coordinate at a time."""
    point = start.copy()
    for _ in range(40):
        largest = 0.0
        for i in range(5):
            force = pull[i] - damping * curvature[i, i] * (point[i] - start[i])
            for j in range(5):
                force -= curvature[i, j] * (point[j] - start[j])
            moved = point[i] + force / ((1 + damping) * curvature[i, i] + 1e-12)
            moved = min(max(moved, low[i]), high[i])
            point[i], largest = moved, max(largest, abs(moved - point[i]))
        if largest < 1e-10:
            break
    return point


@compiled
def _linearise(
    fast: int, parameters: Array, predicted: tuple[Array, Array], free: Array, triangles: Array
) -> tuple[Array, Array]:
    """The normal equations, with each error split along and across the predicted walk."""
    shown, z, response, use, d0 = triangles
    distance, turn = predicted
    along, across = np.zeros((5, len(use))), np.zeros((5, len(use)))
    for i in range(2):
        if free[i]:
            nudged = parameters.copy()
            nudged[i] += NUDGE
            other_distance, other_turn = _respond(fast, nudged, shown, z, d0)
            for t in range(len(use)):
                along[i, t] = (other_distance[t] - distance[t]) / NUDGE
                across[i, t] = distance[t] * (other_turn[t] - turn[t]) * RADIAN / NUDGE
    curvature, pull = np.zeros((5, 5)), np.zeros(5)
    for t in range(len(use)):
        if use[t]:
            swing = distance[t] * (abs(turn[t]) + d0) * RADIAN
            along[2, t] = distance[t] + d0
            across[3, t], across[4, t] = swing * (turn[t] > 0), -swing * (turn[t] < 0)
            apart = (response[1, t] - turn[t]) * RADIAN
            short = response[0, t] * np.cos(apart) - distance[t]
            wide = response[0, t] * np.sin(apart)
            for i in range(5):
                pull[i] += along[i, t] * short + across[i, t] * wide
                for j in range(5):
                    curvature[i, j] += along[i, t] * along[j, t] + across[i, t] * across[j, t]
    return curvature, pull


@compiled
def descend(
    fast: int, best: Array, low: Array, high: Array, triangles: Array
) -> tuple[float, bool]:
    """Move `best` to the nearest minimum. Gives its sum of squares, and whether it converged."""
    shown, z, _, _, d0 = triangles
    predicted, damping, free = _respond(fast, best, shown, z, d0), 1e-3, low < high
    least, fall = _squares(predicted, triangles), np.inf
    curvature, pull = np.zeros((5, 5)), np.zeros(5)
    for _ in range(MOST_STEPS):
        if fall > 0:
            curvature, pull = _linearise(fast, best, predicted, free, triangles)
        trial = _bounded_step(curvature, pull, damping, best, low, high)
        predicted = _respond(fast, trial, shown, z, d0)
        fall = least - _squares(predicted, triangles)
        if fall > 0:
            for i in range(5):
                best[i] = trial[i]
            least -= fall
        damping = damping / 3 if fall > 0 else max(10 * damping, 0.1)
        if abs(fall) <= 1e-9 * least or damping > 1e6:
            return least, True
    return least, False
