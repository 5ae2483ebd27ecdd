"""Intervals for noise ratios and shifts, and flags for values that are no estimates."""

from collections.abc import Callable

import numpy as np
from scipy.special import stdtrit

from bayesnav.core.arrays import Array
from bayesnav.core.bounds import estimate_columns, flag_of
from bayesnav.magnitude.models import noise_ratio

STEP = 1e-4


def gain_slope(predict: Callable[[float], Array], gain: float) -> Array:
    """How predictions change with a gain. They are flat at 0, so look just inside the range."""
    gain = min(max(gain, 10 * STEP), 1 - STEP)
    return (predict(gain + STEP) - predict(gain - STEP)) / (2 * STEP)


def margins(slopes: Array, residuals: Array) -> tuple[Array, Array]:
    """Each parameter's 95% margin, and the rise in the sum of squares that matches it.

    `slopes` is trial × parameter; complex values are points in a plane. Response noise grows with
    the magnitude and lingers from trial to trial, so the variance is the largest of the ordinary,
    the sandwich and the Newey-West one.
    """
    n, axes = len(residuals), 2 if np.iscomplexobj(residuals) else 1
    sizes = np.linalg.norm(slopes, axis=0) + 1e-300
    slopes, df = slopes / sizes, n - slopes.shape[1] / axes
    inverse = np.linalg.inv((slopes.conj().T @ slopes).real + 1e-10 * np.eye(len(sizes)))
    leverage = np.sum((slopes @ inverse * slopes.conj()).real, 1) / axes
    pulls = (slopes.conj() * (residuals / (1 - leverage.clip(max=0.9)))[:, None]).real @ inverse
    ordinary = np.diag(inverse) * np.sum(np.abs(residuals) ** 2) / (axes * df)
    sandwich = np.sum(pulls**2, 0)
    lags = int(1.3 * np.sqrt(n))
    spectrum = np.abs(np.fft.rfft(pulls, 2 * n, axis=0)) ** 2
    newey_west = (
        sandwich + 2 * (1 - np.arange(1, lags) / lags) @ np.fft.irfft(spectrum, axis=0)[1:lags]
    )
    squared = stdtrit(df, 0.975) ** 2 * np.max([ordinary, sandwich, newey_west], 0)
    return np.sqrt(squared) / sizes, squared / np.diag(inverse)


def ratio_columns(
    name: str, gain: float, profile: Callable[[float], float], rise: float, lowest: float = 0
) -> dict[str, float | str]:
    """A noise ratio with its profile interval. A flagged one has the interval, but no value."""
    limit = profile(gain) * (1 + 1e-9) + rise

    def edge(end: float) -> float:
        # Scan inward from the end, so that a second dip is inside the interval too.
        scan = np.linspace(end, gain, 8)
        first = next(i for i, point in enumerate(scan) if i == 7 or profile(point) <= limit)
        outside, inside = scan[max(first - 1, 0)], scan[first]
        for _ in range(10 if first else 0):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if profile(middle) <= limit else (inside, middle)
        return outside

    low, high = edge(lowest), edge(1)
    limits = noise_ratio(high), noise_ratio(low)
    return estimate_columns(
        name, noise_ratio(gain), limits, flag_of(gain, (low, high), (lowest, 1))
    )
