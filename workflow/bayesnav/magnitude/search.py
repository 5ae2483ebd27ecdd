"""Least squares for one sequence. The best shift has a closed form, which leaves the gain."""

from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled
from bayesnav.core.slopes import varies
from bayesnav.magnitude.models import NO_PRIOR, estimates, from_log

GRID_POINTS, GOLDEN_STEPS = 21, 26
GOLDEN = (np.sqrt(5) - 1) / 2


@compiled
def _squares(gain: float, model: int, sequence: Array) -> tuple[float, float]:
    """The sum of squared errors, and the shift: the given one, or the best if that is NaN."""
    z, response, use, d0, shift = sequence
    estimate = estimates(model, z, gain)
    xx = xy = yy = 0.0
    for t in range(len(z)):
        if use[t]:  # response + d0 is proportional to d0 · exp(estimate), by exp(shift)
            x, y = d0 * np.exp(estimate[t]), response[t] + d0
            xx, xy, yy = xx + x * x, xy + x * y, yy + y * y
    factor = max(xy / xx, 1e-300) if np.isnan(shift) else np.exp(shift)
    return max(yy - 2 * factor * xy + factor**2 * xx, 0.0), np.log(factor)


@compiled
def _golden_section(low: float, high: float, model: int, sequence: Array) -> tuple[float, float]:
    left, right = high - GOLDEN * (high - low), low + GOLDEN * (high - low)
    at_left = _squares(left, model, sequence)[0]
    at_right = _squares(right, model, sequence)[0]
    for _ in range(GOLDEN_STEPS):
        if at_left < at_right:
            high, right, at_right = right, left, at_left
            left = high - GOLDEN * (high - low)
            at_left = _squares(left, model, sequence)[0]
        else:
            low, left, at_left = left, right, at_right
            right = low + GOLDEN * (high - low)
            at_right = _squares(right, model, sequence)[0]
    return left, at_left


@compiled
def _best_gain(model: int, sequence: Array) -> float:
    """Golden-section search about every dip in a grid. The ends win ties, and so can be flagged."""
    grid = np.linspace(0, 1, GRID_POINTS) ** 2  # predictions change fastest at small gains
    values = np.empty(GRID_POINTS)
    for i in range(GRID_POINTS):
        values[i] = _squares(grid[i], model, sequence)[0]
    best, least = 1.0, values[-1]
    if values[0] < least * (1 - 1e-10):
        best, least = 0.0, values[0]
    for i in range(GRID_POINTS):
        before, after = max(i - 1, 0), min(i + 1, GRID_POINTS - 1)
        if values[i] <= min(values[before], values[after]):
            gain, value = _golden_section(grid[before], grid[after], model, sequence)
            if value < least * (1 - 1e-10):
                best, least = gain, value
    return best


class Sequence(NamedTuple):
    """Every trial that a prior saw, in order. Only those in `use` have residuals."""

    z: Array
    response: Array
    use: Array
    d0: float
    shift: float = np.nan  # NaN is fitted

    def squares(self, gain: float, model: int) -> float:
        return _squares(gain, model, tuple(self))[0]

    @property
    def informative(self) -> bool:
        """A prior shows only where the stimulus changes from trial to trial."""
        return varies(from_log(self.z, 0, self.d0), self.response[self.use])

    def best_gain(self, model: int) -> float:
        return 1.0 if model == NO_PRIOR or not self.informative else _best_gain(model, tuple(self))

    def best_shift(self, gain: float, model: int) -> float:
        return _squares(gain, model, tuple(self))[1] if np.isnan(self.shift) else self.shift

    def predict(self, gain: float, model: int) -> Array:
        """Every trial's response, with the shift that suits the trials in use."""
        return from_log(estimates(model, self.z, gain), self.best_shift(gain, model), self.d0)
