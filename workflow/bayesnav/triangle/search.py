"""Least squares on end points, for one sequence of triangles."""

from typing import NamedTuple, Self

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.circular import nearest_turn
from bayesnav.core.compiled import compiled
from bayesnav.core.slopes import varies
from bayesnav.triangle.models import (
    EGOCENTRIC,
    RADIAN,
    TRIGONOMETRIC,
    ZERO,
    homing,
    log_sizes,
    respond,
)

MAX_SHIFT = 3.0  # a factor of 20
STARTS = ((0.85, 0.85), (0.2, 0.2), (0.85, 0.2), (0.2, 0.85))
NUDGE, MOST_STEPS = 1e-6, 200


@compiled
def _squares(model: int, parameters: Array, triangles: Array) -> float:
    shown, z, response, use, d0 = triangles
    distance, turn = respond(model, parameters, shown, z, d0)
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
        for i in range(5):
            force = pull[i] - damping * curvature[i, i] * (point[i] - start[i])
            for j in range(5):
                force -= curvature[i, j] * (point[j] - start[j])
            moved = point[i] + force / ((1 + damping) * curvature[i, i] + 1e-12)
            point[i] = min(max(moved, low[i]), high[i])
    return point


@compiled
def _linearise(model: int, parameters: Array, free: Array, triangles: Array) -> tuple[Array, Array]:
    """The normal equations, with each error split along and across the predicted walk."""
    shown, z, response, use, d0 = triangles
    distance, turn = respond(model, parameters, shown, z, d0)
    along, across = np.zeros((5, len(use))), np.zeros((5, len(use)))
    for i in range(2):
        if free[i]:
            nudged = parameters.copy()
            nudged[i] += NUDGE
            other_distance, other_turn = respond(model, nudged, shown, z, d0)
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
def _descend(model: int, best: Array, low: Array, high: Array, triangles: Array) -> float:
    """Levenberg-Marquardt. Moves `best` to the nearest minimum, and gives its sum of squares."""
    least, damping, free = _squares(model, best, triangles), 1e-3, low < high
    for _ in range(MOST_STEPS):
        curvature, pull = _linearise(model, best, free, triangles)
        trial = _bounded_step(curvature, pull, damping, best, low, high)
        fall = least - _squares(model, trial, triangles)
        if fall > 0:
            for i in range(5):
                best[i] = trial[i]
            least -= fall
        damping = damping / 3 if fall > 0 else max(10 * damping, 0.1)
        if abs(fall) <= 1e-9 * least or damping > 1e6:
            break
    return least


class Triangles(NamedTuple):
    """Every triangle that the priors saw, in order. Only those in `use` have residuals."""

    shown: Array  # as `intention` takes it
    z: Array
    response: Array  # distances, then turns
    use: Array
    d0: float

    @classmethod
    def of(cls, legs_and_turn: Array, response: Array, use: Array, d0: float) -> Self:
        leg_a, leg_b, turn = np.array(legs_and_turn, float, order="C")
        response = np.array(response, float, order="C")
        shown = np.array([leg_a, leg_b, turn, *homing(leg_a, leg_b, turn, response[1])])
        return cls(shown, log_sizes(shown.ravel(), d0).reshape(shown.shape), response, use, d0)

    def predict(self, model: int, parameters: Array) -> Array:
        return np.array(respond(model, parameters, self.shown, self.z, self.d0))

    def informative(self, model: int) -> list[bool]:
        """Whether the design can show the distance priors, and the turn priors."""
        inputs = {EGOCENTRIC: ([3], [4]), TRIGONOMETRIC: ([0, 1], [2])}.get(
            model, ([0, 1, 3], [2, 4])
        )
        walked, turned = self.response[:, self.use]
        outcomes = walked, np.abs(nearest_turn(turned, self.shown[4, self.use]))
        sizes = [row[row > ZERO] for row in np.abs(self.shown)]
        return [
            any(varies(sizes[row], outcome) for row in rows)
            for rows, outcome in zip(inputs, outcomes, strict=True)
        ]

    def by_distance(self, model: int, parameters: Array) -> Array:
        """These parameters, with the distance shift that fits the distances alone.

        The shift that fits end points is lower: scatter in direction makes a shorter walk the
        safer guess, by the mean cosine of the errors.
        """
        intended = self.predict(model, np.array([*parameters[:2], 0, 0, 0]))[0, self.use] + self.d0
        factor = intended @ (self.response[0, self.use] + self.d0) / (intended @ intended)
        shift = np.clip(np.log(factor), -MAX_SHIFT, MAX_SHIFT)
        return np.array([*parameters[:2], shift, *parameters[3:]])

    def descend(
        self, model: int, start: Array, fixed: list[bool], lowest: float = 0
    ) -> tuple[Array, float]:
        """The nearest minimum and its sum of squares. `fixed` gains stay as they start."""
        low, high = np.array([[lowest] * 2 + [-MAX_SHIFT] * 3, [1.0] * 2 + [MAX_SHIFT] * 3])
        for i in range(2):
            if fixed[i]:
                low[i] = high[i] = start[i]
        best = start.clip(low, high)
        return best, _descend(model, best, low, high, tuple(self))

    def fit(self, model: int, lowest: float = 0) -> tuple[Array, float]:
        """The best of several starts. A prior that the design cannot show is left out (gain 1)."""
        fixed = [not shows for shows in self.informative(model)]
        starts = dict.fromkeys(
            (1.0 if fixed[0] else a, 1.0 if fixed[1] else b, 0, 0, 0) for a, b in STARTS
        )
        return min(
            (self.descend(model, np.array(s), fixed, lowest) for s in starts),
            key=lambda fit: fit[1],
        )
