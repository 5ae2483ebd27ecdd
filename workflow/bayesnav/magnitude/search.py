"""Least squares for one sequence. The best shift has a closed form, which leaves the gain."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from bayesnav.core.arrays import Array
from bayesnav.core.compiled import compiled, compiled_in_lanes
from bayesnav.core.lanes import exp
from bayesnav.core.search import Minimum, least, least_squares
from bayesnav.core.slopes import varies
from bayesnav.magnitude.models import (
    FIXED_PRIOR,
    TWO_STAGE,
    Model,
    fixed_prior,
    from_log,
    two_stage,
)

GRID_POINTS, TOLERANCE = 21, 1e-7
GOLDEN = (np.sqrt(5) - 1) / 2
STARTS = 0.2, 0.85  # of each gain, for the general optimiser


@compiled_in_lanes
def _sums(estimate: Array, response: Array, use: Array, d0: float) -> tuple[float, float, float]:
    """Response + d0 is proportional to d0 · exp(estimate), by exp(shift)."""
    xx = xy = yy = 0.0
    for t in range(len(use)):
        x, y = d0 * exp(estimate[t], 300.0), response[t] + d0
        x, y = (x, y) if use[t] else (0.0, 0.0)
        xx, xy, yy = xx + x * x, xy + x * y, yy + y * y
    return xx, xy, yy


@compiled
def _score(estimate: Array, sequence: Array) -> tuple[float, float]:
    """The sum of squared errors, and the shift: the given one, or the best if that is NaN."""
    _, response, use, d0, shift = sequence
    xx, xy, yy = _sums(estimate, response, use, d0)
    factor = max(xy / xx, 1e-300) if np.isnan(shift) else np.exp(shift)
    return max(yy - 2 * factor * xy + factor**2 * xx, 0.0), np.log(factor)


@compiled
def _squares(gain: float, fast: int, sequence: Array) -> float:
    if fast == TWO_STAGE:
        return _score(two_stage(sequence[0], gain), sequence)[0]
    if fast == FIXED_PRIOR:
        return _score(fixed_prior(sequence[0], gain), sequence)[0]
    raise ValueError("the compiled search has no such model")


@compiled
def _dip(grid: Array, values: Array, place: int, fast: int, sequence: Array) -> tuple[float, float]:
    """The minimum about one of a grid's points: by parabolas where they help, and otherwise by
    golden section (Brent, 1973).
    """
    before, after = max(place - 1, 0), min(place + 1, len(grid) - 1)
    low, high, last_but_one, last = grid[before], grid[after], 1.0, 1.0
    x, w, v, fx, fw, fv = grid[place], low, high, values[place], values[before], values[after]
    while max(x - low, high - x) > 2 * TOLERANCE:
        r, q = (x - w) * (fx - fv), (x - v) * (fx - fw)
        step = ((x - v) * q - (x - w) * r) / (2 * (r - q))
        wider = high - x if high - x > x - low else low - x
        if not (abs(step) < last_but_one / 2 and low < x + step < high):
            # At an end of the range, one small step shows whether the cost falls inward.
            step = 0.0 if x in (grid[0], grid[-1]) else (1 - GOLDEN) * wider
        last_but_one, last = last, abs(step)
        u = x + (step if abs(step) > TOLERANCE else np.copysign(TOLERANCE, wider))
        fu = _squares(u, fast, sequence)
        if fu < fx:
            low, high = (x, high) if u > x else (low, x)
            x, w, v, fx, fw, fv = u, x, w, fu, fx, fw
        else:
            low, high = (low, u) if u > x else (u, high)
            if fu < fw or w == x:
                w, v, fw, fv = u, w, fu, fw
            elif fu < fv or v == x:
                v, fv = u, fu
    return x, fx


@compiled
def _best_gain(fast: int, sequence: Array) -> tuple[float, float]:
    """A search about every dip in a grid. The ends win ties, and so can be flagged."""
    grid = np.linspace(0, 1, GRID_POINTS) ** 2  # predictions change fastest at small gains
    values = np.empty(GRID_POINTS)
    for i in range(GRID_POINTS):
        values[i] = _squares(grid[i], fast, sequence)
    best, lowest = 1.0, values[-1]
    if values[0] < lowest * (1 - 1e-10):
        best, lowest = 0.0, values[0]
    for i in range(GRID_POINTS):
        before, after = max(i - 1, 0), min(i + 1, GRID_POINTS - 1)
        if values[i] <= min(values[before], values[after]):
            gain, value = _dip(grid, values, i, fast, sequence)
            if value < lowest * (1 - 1e-10):
                best, lowest = gain, value
    return best, lowest


class Sequence(NamedTuple):
    """Every trial that a prior saw, in order. Only those in `use` have residuals."""

    z: Array
    response: Array
    use: Array
    d0: float
    shift: float = np.nan  # NaN is fitted

    @property
    def informative(self) -> bool:
        """A prior shows only where the stimulus changes from trial to trial."""
        return varies(from_log(self.z, 0, self.d0), self.response[self.use])

    def squares(self, model: Model, gains: Iterable[float]) -> float:
        return _score(model.equation(self.z, *gains), tuple(self))[0]

    def best_shift(self, model: Model, gains: Iterable[float]) -> float:
        if np.isnan(self.shift):
            return _score(model.equation(self.z, *gains), tuple(self))[1]
        return self.shift

    def predict(self, model: Model, gains: Iterable[float]) -> Array:
        """Every trial's response, with the shift that suits the trials in use."""
        return from_log(model.equation(self.z, *gains), self.best_shift(model, gains), self.d0)

    def fit(self, model: Model) -> Minimum:
        """The best gains. A prior that the design cannot show is left out (gain 1)."""
        ones = np.ones(model.gains)
        if not (model.gains and self.informative):
            return Minimum(ones, self.squares(model, ones), converged=True)
        if model.fast is not None:  # a bracket shrinks at every step, so it cannot fail to close
            gain, cost = _best_gain(model.fast, tuple(self))
            return Minimum(np.array([gain]), cost, converged=bool(np.isfinite(cost)))

        def residuals(gains: Array) -> Array:
            return (self.response - self.predict(model, gains))[self.use]

        starts = product(STARTS, repeat=model.gains)
        return least(least_squares(residuals, start, 0 * ones, ones) for start in starts)
