"""Rate maps, and what is measured on them. Maps are cell × x × y, with NaN where unvisited."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from scipy import fft, sparse
from scipy.ndimage import gaussian_filter
from scipy.optimize import minimize

from bayesnav.core.arrays import Array, Numbers, ratio
from bayesnav.rooms.geometry import Room, as_pairs, lattice

FEWEST_OVERLAPPING = 20  # places, for a correlation
FIELD_EDGE = 0.2  # of the autocorrelation
ANGLES = 72
LEAST_STABILITY, LEAST_CONTRAST = 0.1, 0.002  # of maps that are not flat


class Floor(NamedTuple):
    """The places of a room's maps."""

    points: Array
    spacing: Array
    inside: Array

    @classmethod
    def of(cls, room: Room, spacing: float) -> Self:
        counts = np.maximum(np.round(room.extent / spacing).astype(int), 2)
        points = lattice(room.extent, counts)
        return cls(points, room.extent / counts, room.contains(points))

    def places(self, points: Array) -> Array:
        """The column and row of each point, with their fractions."""
        return np.moveaxis(as_pairs(points - self.points[0, 0]) / self.spacing, -1, 0)

    def flat_index(self, points: Array) -> Array:
        return np.ravel_multi_index(
            self.places(points).round().astype(int), self.inside.shape, "clip"
        )

    def maps(
        self, points: Array, values: Array, weights: Numbers = 1, smoothing: float = 1
    ) -> Array:
        """Each row of `values` averaged by place. Sums and occupancy are smoothed apart."""
        entries = np.ones(len(points)) * weights, (self.flat_index(points), np.arange(len(points)))
        visits = sparse.csr_array(entries, shape=(self.inside.size, len(points)))
        totals = np.vstack([(visits @ values.T).T, visits.sum(1)]).reshape(-1, *self.inside.shape)
        smooth = gaussian_filter(totals, smoothing, mode="constant", axes=(1, 2), truncate=3)
        return ratio(smooth[:-1], smooth[-1] * self.inside)

    def resampler(self, maps: Array) -> Callable[[Array, Array], Array]:
        """From another lattice's x and y to the maps' values there, and NaN beyond their own."""
        known, values = np.isfinite(maps[0]).astype(float), np.nan_to_num(maps)

        def resample(x: Array, y: Array) -> Array:
            across, along = (
                np.maximum(1 - np.abs(new[:, None] - old) / spacing, 0)
                for new, old, spacing in zip((x, y), self.axes, self.spacing, strict=True)
            )
            weight = across @ known @ along.T
            return across @ values @ along.T.copy() * ratio(1, weight * (weight > 0.5))

        return resample

    @property
    def axes(self) -> tuple[Array, Array]:
        return self.points[:, 0].real, self.points[0].imag


def autocorrelograms(maps: Array) -> Array:
    """Pearson's r between each map and itself at every lag, over the places that overlap."""
    lags = 2 * np.array(maps.shape[-2:]) - 1
    size, known = [fft.next_fast_len(n, real=True) for n in lags], np.isfinite(maps[:1])
    values = np.nan_to_num(maps)
    ones, first, second = (fft.rfft2(a, size) for a in (known, values, values**2))

    def sums(a: Array, b: Array) -> Array:
        return np.roll(fft.irfft2(a * b.conj(), size), lags // 2, (1, 2))[:, : lags[0], : lags[1]]

    n, totals = sums(ones, ones).round(), sums(first, ones)
    spread = (n * sums(second, ones) - totals**2).clip(min=0)
    covariance = n * sums(first, first) - totals * totals[:, ::-1, ::-1]
    return ratio(covariance, np.sqrt(spread * spread[:, ::-1, ::-1]) * (n >= FEWEST_OVERLAPPING))


def _rings(correlograms: Array, outermost: int) -> Array:
    """Bilinear samples about zero lag: map × radius (from 0) × angle."""
    turns = np.exp(2j * np.pi * np.arange(ANGLES) / ANGLES)
    padded = np.pad(correlograms, [(0, 0), *[(outermost + 1,) * 2] * 2], constant_values=np.nan)
    places = as_pairs(np.arange(outermost + 1)[:, None] * turns) + np.array(padded.shape[1:]) // 2
    x, y = np.moveaxis(places.astype(int), -1, 0)
    u, v = np.moveaxis(places % 1, -1, 0)
    first, *others = (
        padded[:, x + i, y + j] * np.abs(1 - i - u) * np.abs(1 - j - v)
        for i, j in product((0, 1), repeat=2)
    )
    return sum(others, first)


def _pearson(a: Array, b: Array, weights: Numbers, total: Callable[[Array], Array]) -> Array:
    """Over the pairs that are both known. `total` says which of them are summed together."""
    weights = weights * np.isfinite(a + b)
    a, b = np.nan_to_num(a), np.nan_to_num(b)
    n, sa, sb, saa, sbb, sab = (total(weights * term) for term in (1, a, b, a * a, b * b, a * b))
    return ratio(n * sab - sa * sb, np.sqrt(((n * saa - sa**2) * (n * sbb - sb**2)).clip(min=0)))


def _field_radius(profile: Array, level: float = FIELD_EDGE) -> Array:
    """Where each map's autocorrelation first falls to `level`."""
    each, edge = np.arange(len(profile)), (profile < level).argmax(1)
    above, below = profile[each, edge - 1], profile[each, edge]
    return np.where(edge > 0, edge - ratio(level - below, above - below), np.nan)


def grid_scores(maps: Array, spacing: Array) -> dict[str, Array]:
    """Each map's gridness, its field's diameter, and that field's length along x at half height.

    The field is the autocorrelogram's central peak. Gridness is min(r₆₀, r₁₂₀) − max(r₃₀, r₉₀,
    r₁₅₀) over a ring from that peak outward, at the outer radius that gives the most.
    """
    outermost = max(maps.shape[1:]) * 3 // 4
    rings = _rings(autocorrelograms(maps), outermost)[..., : ANGLES // 2]  # the rest mirrors it
    radii = np.arange(outermost + 1)
    radius = _field_radius(ratio(np.nansum(rings, -1), np.isfinite(rings).sum(-1)))

    area = (radii * (radii >= radius[:, None]))[..., None]
    r30, r60, r90 = (
        _pearson(rings, np.roll(rings, k * ANGLES // 12, -1), area, lambda x: x.sum(-1).cumsum(-1))
        for k in (1, 2, 3)  # by that mirror symmetry, r₁₂₀ is r₆₀ and r₁₅₀ is r₃₀
    )
    wide_enough = radii >= 2 * radius[:, None]
    return {
        "gridness": np.fmax.reduce(np.where(wide_enough, r60 - np.maximum(r30, r90), np.nan), 1),
        "field_size": 2 * radius * np.mean(spacing),
        "field_length": 2 * _field_radius(rings[..., 0], 0.5) * spacing[0],
    }


def correlations(first: Array, second: Array) -> Array:
    """Between two sets of maps, cell by cell."""
    return _pearson(first, second, 1, lambda x: x.sum((1, 2)))


def are_flat(first: Array, second: Array, sharp: Array) -> bool:
    """Whether the maps from two halves of a session share hardly any variance over places.

    It may be little beside their own, which is then noise, or beside that of `sharp` maps.
    """
    both = np.isfinite(first[0] + second[0])
    if both.sum() < FEWEST_OVERLAPPING:
        return True
    a, b, c = (maps[:, both] - maps[:, both].mean(1)[:, None] for maps in (first, second, sharp))
    own = np.sqrt(np.vdot(a, a) * np.vdot(b, b))
    return np.vdot(a, b) <= max(LEAST_STABILITY * own, LEAST_CONTRAST * np.vdot(c, c))


def best_scale(familiar: Array, its_floor: Floor, maps: Array, floor: Floor, room: Array) -> Array:
    """The stretch of the familiar maps, along x and y, that best matches `maps`.

    As in the studies, the maps may also slide.
    `room` is the room's own stretch. A lattice matches itself at many scales, so the search starts
    from the best of several between none and more than the room's.
    """
    resample = its_floor.resampler(familiar)
    observed = maps.reshape(len(maps), -1)

    def mismatch(change: Array | tuple[float, ...]) -> float:
        """Minus the correlation, over all cells and the places that both sets of maps have."""
        scale, slide = np.reshape(change, (2, 2))
        expected = resample(
            *((x - d * np.ptp(x)) / k for x, k, d in zip(floor.axes, scale, slide, strict=True))
        )
        both = np.flatnonzero(np.isfinite(expected[0] + maps[0]))
        if len(both) < FEWEST_OVERLAPPING:
            return 1
        a, b = expected.reshape(observed.shape).take(both, 1), observed.take(both, 1)
        a -= a.mean()
        b -= b.mean()
        return -(np.vdot(a, b) / np.sqrt(np.vdot(a, a) * np.vdot(b, b)))

    scales = (np.unique(k ** np.linspace(-0.2, 1.4, 9)) for k in room)
    start = np.array(min(product(*scales, [0], [0]), key=mismatch))
    options = {"xatol": 2e-3, "fatol": 1e-4, "initial_simplex": start + 0.03 * np.eye(5, 4, -1)}
    return minimize(mismatch, start, method="Nelder-Mead", options=options).x[:2]
