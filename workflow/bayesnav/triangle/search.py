"""Least squares on end points, for one sequence of triangles."""

from typing import NamedTuple, Self

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.circular import nearest_turn
from bayesnav.core.search import Minimum, least, least_squares
from bayesnav.core.slopes import varies
from bayesnav.triangle import fast
from bayesnav.triangle.models import HOMING_TURN, ZERO, Model, homing, log_sizes, shifted, walk

MAX_SHIFT = 3.0  # a factor of 20
STARTS = ((0.85, 0.85), (0.2, 0.2), (0.85, 0.2), (0.2, 0.85))


class Triangles(NamedTuple):
    """Every triangle that the priors saw, in order. Only those in `use` have residuals."""

    shown: Array  # leg A, leg B, the turn, and the true homing distance and turn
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

    def predict(self, model: Model, parameters: Array) -> Array:
        """Parameters are the distance and turn gains, then the distance, left and right shifts."""
        intention = model.equation(self.shown, self.z, parameters[0], parameters[1], self.d0)
        return np.array(shifted(intention, parameters[2:], self.d0))

    def informative(self, model: Model) -> list[bool]:
        """Whether the design can show the distance priors, and the turn priors."""
        walked, turned = self.response[:, self.use]
        outcomes = walked, np.abs(nearest_turn(turned, self.shown[HOMING_TURN, self.use]))
        sizes = [row[row > ZERO] for row in np.abs(self.shown)]
        return [
            any(varies(sizes[row], outcome) for row in rows)
            for rows, outcome in zip((model.distances, model.turns), outcomes, strict=True)
        ]

    def by_distance(self, model: Model, parameters: Array) -> Array:
        """These parameters, with the distance shift that fits the distances alone.

        The shift that fits end points is lower: scatter in direction makes a shorter walk the
        safer guess, by the mean cosine of the errors.
        """
        intended = self.predict(model, np.array([*parameters[:2], 0, 0, 0]))[0, self.use] + self.d0
        factor = intended @ (self.response[0, self.use] + self.d0) / (intended @ intended)
        shift = np.clip(np.log(factor), -MAX_SHIFT, MAX_SHIFT)
        return np.array([*parameters[:2], shift, *parameters[3:]])

    def descend(self, model: Model, start: Array, fixed: list[bool], lowest: float = 0) -> Minimum:
        """The nearest minimum. `fixed` gains stay as they start."""
        low, high = np.array([[lowest] * 2 + [-MAX_SHIFT] * 3, [1.0] * 2 + [MAX_SHIFT] * 3])
        for i in range(2):
            if fixed[i]:
                low[i] = high[i] = start[i]
        best = start.clip(low, high)
        if model.fast is not None:
            return Minimum(best, *fast.descend(model.fast, best, low, high, tuple(self)))
        walked = walk(*self.response[:, self.use])

        def residuals(parameters: Array) -> Array:
            return (walked - walk(*self.predict(model, parameters)[:, self.use])).view(float)

        return least_squares(residuals, best, low, high)

    def fit(self, model: Model, lowest: float = 0) -> Minimum:
        """The best of several starts. A prior that the design cannot show is left out (gain 1)."""
        fixed = [not shows for shows in self.informative(model)]
        starts = dict.fromkeys(
            (1.0 if fixed[0] else a, 1.0 if fixed[1] else b, 0, 0, 0) for a, b in STARTS
        )
        return least(self.descend(model, np.array(start), fixed, lowest) for start in starts)
