"""Array types, seeded generators, and reductions over bins of trials."""

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# What NumPy returns counts as an array, even if it has no axes.
Array = NDArray[Any]
Numbers = float | Array  # for whatever broadcasts over a number or an array


def generator(seed: int, *names: str) -> np.random.Generator:
    """A random stream of its own for each name, so that job order never changes a result."""
    return np.random.default_rng([seed, *(zlib.crc32(name.encode()) for name in names)])


def ratio(numerator: Numbers, denominator: Numbers) -> Array:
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
        self._filled = np.flatnonzero(sizes)
        self._sizes, self._starts = sizes[self._filled], (np.cumsum(sizes) - sizes)[self._filled]
        # Simulated trials come sorted, which saves copying them.
        is_sorted = (np.diff(self.index) >= 0).all()
        self._order = slice(None) if is_sorted else np.argsort(self.index, kind="stable")

    def _on_grid(self, filled: Array) -> Array:
        result = np.zeros((*filled.shape[:-1], np.prod(self.shape)), filled.dtype)
        result[..., self._filled] = filled
        return result.reshape(*filled.shape[:-1], *self.shape)

    def reduce(self, values: Array, over_last_axis: Callable[[Array], Array]) -> Array:
        """Apply a reduction to each bin's values. An empty bin gives 0."""
        values, filled = values[..., self._order], np.empty((*values.shape[:-1], len(self._sizes)))
        for size in np.unique(self._sizes):  # bins of one size form a rectangle, with no padding
            bins = self._sizes == size
            members = self._starts[bins, None] + np.arange(size)
            filled[..., bins] = over_last_axis(np.take(values, members, axis=-1))
        return self._on_grid(filled)

    def sum(self, values: Array) -> Array:
        kind = np.result_type(values, float)
        return self._on_grid(np.add.reduceat(values[..., self._order], self._starts, -1, kind))

    def mean(self, values: Array) -> Array:
        """An empty bin gives NaN."""
        return ratio(self.sum(values), self._on_grid(self._sizes))

    def to_trials(self, per_bin: Array) -> Array:
        """Give each trial the value of its bin."""
        return np.take(per_bin.reshape(*per_bin.shape[: -len(self.shape)], -1), self.index, axis=-1)
