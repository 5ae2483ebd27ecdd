"""Array types, seeded generators, and reductions over bins of trials."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# A number, an array or a table's column: the models broadcast over all of them.
Array = Any


def generator(seed: int, *names: str) -> np.random.Generator:
    """A random stream of its own for each name, so that job order never changes a result."""
    return np.random.default_rng([seed, *(zlib.crc32(name.encode()) for name in names)])


def ratio(numerator: Array, denominator: Array) -> Array:
    """Divide, giving NaN without a warning where there is nothing to divide by."""
    with np.errstate(invalid="ignore"):
        return numerator / np.where(denominator == 0, np.nan, denominator)


class Bins:
    """Trials sorted into the bins of a grid, such as participant × condition.

    Values have trials on their last axis. Any axes before it are a batch of cohorts that share
    one design, so real and simulated data pass through the same lines.
    """

    def __init__(self, coordinates: tuple[NDArray[np.intp], ...], shape: tuple[int, ...]) -> None:
        self.shape = shape
        self.index = np.ravel_multi_index(coordinates, shape)
        sizes = np.bincount(self.index, minlength=np.prod(shape))
        order, starts = np.argsort(self.index, kind="stable"), np.cumsum(sizes) - sizes
        # Bins of one size form a rectangle, so uneven designs need no padding.
        self._rectangles = []
        for size in np.unique(sizes[sizes > 0]):
            bins = np.flatnonzero(sizes == size)
            self._rectangles.append((bins, order[starts[bins, None] + np.arange(size)]))

    def reduce(self, values: Array, over_last_axis: Callable[[Array], Array]) -> Array:
        """Apply a reduction to each bin's values. An empty bin gives 0."""
        batch = values.shape[:-1]
        result = np.zeros((*batch, np.prod(self.shape)), np.result_type(values, float))
        for bins, members in self._rectangles:
            result[..., bins] = over_last_axis(np.take(values, members, axis=-1))
        return result.reshape(*batch, *self.shape)

    def sum(self, values: Array) -> Array:
        return self.reduce(values, lambda members: np.einsum("...i->...", members + 0.0))

    def mean(self, values: Array, weights: Array) -> Array:
        return ratio(self.sum(values * weights), self.sum(weights))

    def to_trials(self, per_bin: Array) -> Array:
        """Give each trial the value of its bin."""
        return np.take(per_bin.reshape(*per_bin.shape[: -len(self.shape)], -1), self.index, axis=-1)
