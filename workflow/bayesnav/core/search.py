"""General searches, for any function that NumPy can evaluate."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayesnav.core.arrays import Array

ZOOM_POINTS = 101


class Minimum(NamedTuple):
    values: Array
    cost: float
    converged: bool


def least(minima: Iterable[Minimum]) -> Minimum:
    return min(minima, key=lambda minimum: minimum.cost)


def least_squares(
    residuals: Callable[[Array], Array], start: ArrayLike, low: ArrayLike, high: ArrayLike
) -> Minimum:
    """The nearest minimum of the sum of squares. Equal bounds fix a parameter.

    >>> fit = least_squares(lambda p: p - [0.25, 3], start=[0.5, 0.5], low=[0, 0], high=[1, 1])
    >>> fit.values.round(6).tolist(), fit.converged
    ([0.25, 1.0], True)
    """
    from scipy import optimize  # slow to import, and the compiled searches do without it

    low, high = np.asarray(low, float), np.asarray(high, float)
    values, free = np.clip(start, low, high), low < high

    def of_free(tried: Array) -> Array:
        values[free] = tried
        return residuals(values)

    converged = True
    if free.any():
        found = optimize.least_squares(of_free, values[free], bounds=(low[free], high[free]))
        # Its steps stay inside the bounds, but a fit that is at one must be seen to be.
        near = [found.x - low[free] < 1e-6, high[free] - found.x < 1e-6]
        values[free], converged = np.select(near, [low[free], high[free]], found.x), found.success
    return Minimum(values, float(np.sum(residuals(values) ** 2)), converged)


def zoom(costs: Callable[[Array], Array], grid: Array, zooms: int) -> Minimum:
    """The best of a grid, then of ever finer ones about it. This follows no slope, so it suits
    costs with steps or several dips, and it reaches the grid's very ends.

    >>> round(float(zoom(lambda x: abs(x - 1 / 3), np.linspace(0, 1, 11), zooms=4).values), 5)
    0.33333
    """
    for _ in range(zooms):
        found = costs(grid)
        place = found.argmin()
        best, (low, high) = grid[place], grid.take([place - 1, place + 1], mode="clip")
        grid = np.union1d(np.linspace(low, high, ZOOM_POINTS), best)
    return Minimum(best, float(found[place]), bool(np.isfinite(found[place])))
